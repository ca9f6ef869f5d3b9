package mapreduce

import (
	"container/list"
	"errors"

	"greensim/sim"
)

// A phase is a job's tasks of one kind.
type phase struct {
	job   *Job
	kind  TaskKind
	tasks []task // until the job ends

	count, pending, running, finished int
	wants                             bool

	// These hold every pending task, and others that are dropped when met.
	queue            []*task
	byServer, byRack map[int][]*task

	alone     list.List // of the *attempt that have had no second copy, oldest first
	copies    int       // second copies running
	timed     int       // attempts that ran to their end
	seconds   float64   // that they took
	straggler *task
	lagTimer  sim.Timer
}

// A task is one map or reducer. Attempts run it.
type task struct {
	phase    *phase
	index    int32
	state    taskState
	losses   int32  // attempts that faults have ended
	block    *Block // a map's input, or nil
	work     float64
	output   sim.Bytes
	attempts [2]*attempt // the first and its speculative copy; either may be nil
}

type taskState uint8

const (
	held taskState = iota // neither ready nor running: new, or lost and not yet missed
	cutOff
	pending
	running
	finished
)

var errInputLost = errors.New("every replica of a block of its input was lost")

func (p *phase) open(j *Job, kind TaskKind, count int) {
	p.job, p.kind, p.count, p.tasks = j, kind, count, make([]task, count)
	for i := range p.tasks {
		p.tasks[i] = task{phase: p, index: int32(i)}
	}
	p.lagTimer.Fire = j.changed
}

func (p *phase) close() {
	c := p.job.cluster
	for i := range p.tasks {
		t := &p.tasks[i]
		t.stopAttempts()
		if t.block != nil && p.job.ownsInput {
			c.storage.Delete(t.block)
		}
	}
	c.site.Engine.Cancel(&p.lagTimer)
	p.tasks, p.queue, p.byServer, p.byRack, p.straggler = nil, nil, nil, nil, nil
}

func (t *task) setState(state taskState) {
	count := func(change int) {
		switch t.state {
		case pending:
			t.phase.pending += change
		case finished:
			t.phase.finished += change
		default:
		}
	}
	count(-1)
	t.state = state
	count(1)
}

// enqueue makes a task pending, if its input can be read.
func (t *task) enqueue() {
	p, c := t.phase, t.phase.job.cluster
	if t.block != nil && !c.storage.Readable(t.block) {
		if t.setState(cutOff); t.block.Lost {
			p.job.end(errInputLost)
		}
		return
	}
	if t.state == pending {
		return
	}
	t.setState(pending)
	p.queue = append(p.queue, t)
	if t.block == nil {
		return
	}
	for _, server := range t.block.Servers {
		if p.byServer == nil {
			p.byServer, p.byRack = map[int][]*task{}, map[int][]*task{}
		}
		rack := c.site.Rack(int(server))
		p.byServer[int(server)], p.byRack[rack] = append(p.byServer[int(server)], t), append(p.byRack[rack], t)
	}
}

// best returns the task that a node should run: the pending one whose input is
// nearest, or else a straggler from another node, or nil.
func (p *phase) best(n *Node) (*task, Locality) {
	if p.pending == 0 {
		if t := p.straggler; t != nil && t.attempts[0].node != n {
			return t, t.localityAt(n)
		}
		return nil, Remote
	}
	if t := firstWithin(p.byServer, n.Server, n, NodeLocal); t != nil {
		return t, NodeLocal
	}
	if t := firstWithin(p.byRack, n.Rack, n, RackLocal); t != nil {
		return t, t.localityAt(n)
	}
	for p.queue[0].state != pending {
		p.queue = p.queue[1:]
	}
	return p.queue[0], p.queue[0].localityAt(n)
}

func firstWithin(index map[int][]*task, key int, n *Node, within Locality) *task {
	tasks := index[key]
	for i, t := range tasks {
		if t.state == pending && t.localityAt(n) <= within {
			index[key] = tasks[i:]
			return t
		}
	}
	delete(index, key)
	return nil
}

func (t *task) localityAt(n *Node) Locality {
	if t.block == nil || len(t.block.Servers) == 0 {
		return Anywhere
	}
	locality := Remote
	for _, server := range t.block.Servers {
		if int(server) == n.Server {
			return NodeLocal
		}
		if t.phase.job.cluster.site.Rack(int(server)) == n.Rack {
			locality = RackLocal
		}
	}
	return locality
}
