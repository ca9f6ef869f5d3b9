package simulation

import (
	"fmt"

	"greensim/devices"
	"greensim/internal/freelist"
	"greensim/results"
	"greensim/schedulers"
	"greensim/sim"
	"greensim/topologies"
	"greensim/traffic"
)

// A taskDriver takes each task from its creation, through placement, input and
// work, to the arrival of its output.
type taskDriver struct {
	*run
	source     traffic.TaskSource
	view       *schedulers.View
	place      schedulers.Scheduler
	channels   channels
	exchanges  exchanges
	queue      taskQueue
	onServer   [][]*piece
	placed     int   // tasks that are on servers
	next       *task // nil once the source is dry
	created    int64
	arrival    sim.Timer
	free       []*task
	freePieces []*piece
	tally      taskTally
	workLeft   map[int64]float64 // by task: its share of work at the end of the warmup
	table      *results.TableWriter
	// watchers are told of each task as it ends, or is found inside at the end.
	watchers []func(*devices.Task, outcome)
	// onDispatch, if set, is told when a task has been given its servers.
	onDispatch func()
}

func startTasks(r *run, workload traffic.TaskWorkload) *taskDriver {
	d := &taskDriver{
		run: r, source: workload.Tasks(&r.site, r.seed.Stream("workload")),
		channels: openChannels(r), exchanges: exchanges{random: r.seed.Stream("exchange")},
		onServer: make([][]*piece, len(r.graph.Servers)), table: r.files.open(tasksTable()),
	}
	site := schedulers.Site{Engine: r.engine, Graph: r.graph, Fleet: r.fleet, Loads: r.loads, Inputs: &d.channels, Room: r.room.schedulerView()}
	d.view = schedulers.NewView(site, r.seed.Stream("scheduler"))
	r.tasks, r.files.closers = d, append(r.files.closers, d.view.Close)
	d.place = r.spec.Scheduler.(schedulers.Policy).Start(d.view)
	d.arrival.Fire, r.onWarmup = d.submit, append(r.onWarmup, d.noteWorkLeft)
	d.openQueue()
	d.awaitNext()
	return d
}

func (d *taskDriver) awaitNext() {
	t := freelist.Take(&d.free)
	if t == nil {
		t = &task{driver: d}
	}
	if t.Task = (devices.Task{}); !d.source.Next(&t.Task) {
		d.next = nil
		d.endIfDone()
		return
	}
	t.ID, t.stage, t.started, t.computed = d.created, queued, sim.Never(), sim.Never()
	d.created++
	d.next = t
	d.engine.Set(&d.arrival, t.Created)
}

func (d *taskDriver) endIfDone() {
	if d.next == nil && d.placed == 0 && len(d.queue.tasks) == 0 {
		d.workloadDone()
	}
}

func (d *taskDriver) submit() {
	t := d.next
	if d.measured(t.Created) {
		d.tally.submitted++
	}
	if !t.HasDeadline() {
		d.enqueue(t)
	} else if t.Spans && !d.couldRun(&t.Task) || !d.offer(t) {
		d.end(t, rejected)
	}
	d.awaitNext()
}

func (d *taskDriver) end(t *task, how outcome) {
	d.report(t, how)
	if t.stage != queued {
		d.placed--
	}
	t.stage = over
	d.dropPieces(t)
	d.free = append(d.free, t)
	if how != completed || d.placed == 0 { // otherwise its room came free when its work was done
		d.roomAppeared()
	}
	d.endIfDone()
}

func (d *taskDriver) report(t *task, how outcome) {
	d.record(t, how)
	for _, watch := range d.watchers {
		watch(&t.Task, how)
	}
}

func (d *taskDriver) fabricChanged(c fabricChange) {
	if c.failed != topologies.None {
		d.loseTasksOn(c.failed)
	}
	for server := c.first; server < c.last; server++ {
		if d.channels.review(server, server == c.failed, c.repaired) {
			for _, t := range d.tasksOn(server) {
				if t.server() == server {
					t.send()
				}
			}
		}
		d.fleet.OnChange(server) // its input may now take another time
	}
	d.awaitDamageReview()
}

func (d *taskDriver) loseTasksOn(server int) {
	for _, t := range d.tasksOn(server) {
		t.abandon(lost)
	}
	d.endExchanges(func(t *task) bool { return t.partner == server || t.sender == server })
}

func (d *taskDriver) finish(joules float64) ([]results.Metric, error) {
	if left := d.placed + len(d.queue.tasks); d.site.OpenEnded && left > 0 && d.engine.Now() == d.site.Duration {
		return nil, fmt.Errorf("%d tasks had not ended after %v, the longest that a run can last; set a duration", left, d.site.Duration)
	}
	for server := range d.onServer {
		for _, t := range d.tasksOn(server) {
			if t.server() == server {
				d.report(t, inside)
			}
		}
	}
	for _, t := range d.queue.tasks {
		d.report(t, inside)
	}
	var accounted int64
	for _, count := range d.tally.ended {
		accounted += count
	}
	if accounted != d.tally.submitted {
		return nil, fmt.Errorf("internal fault: %d tasks were submitted, but %d are accounted for", d.tally.submitted, accounted)
	}
	metrics := d.tally.metrics(joules)
	if len(d.faults) > 0 {
		metrics = append(metrics, tasksLost(d.tally.ended[lost]))
	}
	return metrics, nil
}
