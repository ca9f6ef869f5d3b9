package mapreduce

import (
	"container/list"
	"fmt"
	"slices"

	"greensim/sim"
)

// An attempt runs a task in a slot, step by step.
type attempt struct {
	*task
	node      *Node
	began     sim.Time
	step      step
	retrying  bool // the step broke, and is waiting to start again
	doing     *Work
	alone     *list.Element
	found     Locality
	shuffle   *shuffle  // of a reducer, while it fetches
	input     sim.Bytes // that a reducer has fetched
	unwritten sim.Bytes
	written   []*Block
}

type step uint8

const (
	startingUp step = iota
	fetching
	processing // reading the input while computing
	spilling   // writing a map's output to its own disk
	writing    // one block of the job's output
)

func (t *task) start(n *Node, locality Locality) {
	p, j, c := t.phase, t.phase.job, t.phase.job.cluster
	a := &attempt{task: t, node: n, began: c.site.Engine.Now(), unwritten: t.output}
	a.doing = c.site.NewWork(a.stepEnded)
	if t.state == running {
		t.attempts[0].leaveAlone()
		t.attempts[1] = a
		p.copies++
		j.Speculated++
	} else {
		t.setState(running)
		t.attempts[0], a.alone = a, p.alone.PushBack(a)
	}
	if j.Launched[p.kind]++; p.kind == Map {
		j.LastLocality = locality
	}
	j.Started = j.Started.Min(a.began)
	n.attempts = append(n.attempts, a)
	a.occupy(1)
	c.watch.why = ""
	a.doing.Wait(c.settings.TaskStartup)
	j.changed()
}

func (a *attempt) occupy(count int) {
	a.phase.running += count
	a.node.running[a.phase.kind] += count
	a.phase.job.cluster.markSlots(a.node)
}

func (a *attempt) stepEnded(ok bool) {
	j, c := a.phase.job, a.phase.job.cluster
	switch {
	case !ok: // another server let it down
		if last := len(a.written) - 1; a.step == writing {
			a.unwritten += a.written[last].Size
			c.storage.Delete(a.written[last])
			a.written = a.written[:last]
		}
		a.retrying = true
		a.doing.Wait(c.settings.Heartbeat)
		return
	case a.retrying:
		a.retrying = false
	case a.step == startingUp && a.phase.kind == Reduce:
		a.step = fetching
	case a.step < processing:
		a.step = processing
	case a.step == processing && a.phase.kind == Map && j.Tasks(Reduce) > 0:
		c.progressed()
		a.step = spilling
	case a.step == spilling || a.unwritten == 0:
		c.progressed()
		a.succeed()
		return
	default:
		c.progressed()
		a.step = writing
	}
	a.beginStep()
}

func (a *attempt) beginStep() {
	j, c, server := a.phase.job, a.phase.job.cluster, a.node.Server
	switch here := c.site.Graph.Servers[server]; a.step {
	case fetching:
		a.startShuffle()
	case processing:
		if a.block != nil && !c.storage.Readable(a.block) {
			if a.abandon() {
				a.enqueue()
			}
			j.changed()
			return
		}
		if a.block != nil {
			a.found = c.storage.Read(a.doing, a.block, here)
		}
		a.doing.Disk(server, a.input)
		a.doing.Compute(server, a.work)
	case spilling:
		a.doing.Disk(server, a.output)
	default:
		b, err := c.storage.Write(a.doing, here, min(a.unwritten, c.settings.BlockSize), j.OutputReplicas)
		if err != nil {
			j.end(err)
			return
		}
		a.written, a.unwritten = append(a.written, b), a.unwritten-b.Size
	}
}

func (a *attempt) succeed() {
	p, j := a.phase, a.phase.job
	now := j.cluster.site.Engine.Now()
	p.timed, p.seconds = p.timed+1, p.seconds+max(0, now.Sub(a.timedFrom()).Seconds())
	j.Written, a.written = append(j.Written, a.written...), nil
	a.stop(Succeeded)
	a.stopAttempts()
	a.setState(finished)
	if p.kind == Map {
		j.Reads[a.found]++
		j.mapsEnded = now
	}
	if p.kind == Map && j.Tasks(Reduce) > 0 {
		j.publish(a.task, a.node)
	} else if p.finished == p.count {
		j.end(nil)
	}
	j.changed()
}

func (t *task) stopAttempts() {
	for _, a := range t.attempts {
		if a != nil {
			a.stop(Killed)
		}
	}
}

// stop frees all that the attempt holds.
func (a *attempt) stop(how Ending) {
	if tell := a.phase.job.cluster.site.OnAttempt; tell != nil {
		tell(Attempt{a.phase.job, a.phase.kind, int(a.index), a.node.Server, a.began, a.found, a.attempts[1] == a, how})
	}
	a.doing.Cancel()
	a.leaveAlone()
	a.stopShuffle()
	for _, b := range a.written {
		a.phase.job.cluster.storage.Delete(b)
	}
	which := slices.Index(a.attempts[:], a)
	a.attempts[which] = nil
	a.phase.copies -= which
	a.node.attempts = slices.DeleteFunc(a.node.attempts, func(other *attempt) bool { return other == a })
	a.occupy(-1)
}

// abandon stops an attempt that a fault has spoiled, and reports whether that
// leaves its task with none.
func (a *attempt) abandon() (orphaned bool) {
	a.stop(Lost)
	j := a.phase.job
	j.Rerun, a.losses = j.Rerun+1, a.losses+1
	if orphaned = a.attempts == [2]*attempt{}; orphaned {
		a.setState(held)
	}
	if orphaned && int(a.losses) >= j.cluster.settings.Losses {
		j.end(fmt.Errorf("faults ended %d attempts at %s task %d (workload.losses)", a.losses, a.phase.kind, a.index))
	}
	return orphaned
}
