package ondemand

import (
	"fmt"
	"maps"
	"slices"

	"greensim/mapreduce"
	"greensim/mapreduce/ondemand/batch"
	"greensim/sim"
	"greensim/topologies"
)

// A Watcher is the run that a Centre is part of.
type Watcher interface {
	// ServerJoules reads a server's meter.
	ServerJoules(server int) float64
	// JobSubmitted and JobEnded are each called once for every batch job.
	JobSubmitted(job *Job)
	JobEnded(job *Job)
	// Done says that every job has ended and that no more will come.
	Done()
	// Stuck says that no more jobs will come, and that those which wait cannot start.
	Stuck(why error)
}

// A Centre is a batch system in motion.
type Centre struct {
	*Plan
	site    *mapreduce.Site
	policy  batch.Policy
	watcher Watcher
	queue   *batch.Queue
	files   *fileSystem
	ledger  ledger
	logged  *logReader // nil without a log

	inside           map[int64]*Job // waiting or running, by number
	clustersToCome   int
	dispatch, giveUp sim.Timer
}

// Start begins a run. Close the Centre after it.
func (p *Plan) Start(site *mapreduce.Site, policy batch.Policy, watcher Watcher) (*Centre, error) {
	servers := len(site.Fleet.Servers)
	c := &Centre{
		Plan: p, site: site, policy: policy, watcher: watcher, queue: batch.NewQueue(servers),
		files:  &fileSystem{FileSystem: p.keys.FileSystem, graph: site.Graph, device: site.NewDevice(p.keys.FileSystem.Bandwidth, nil)},
		ledger: newLedger(servers, watcher.ServerJoules), inside: map[int64]*Job{},
	}
	c.dispatch.Fire, c.giveUp.Fire = c.dispatchNow, c.reportStuck
	if err := c.openLog(); err != nil {
		return nil, err
	}
	for i, g := range p.groups {
		c.startUsers(i, g)
	}
	c.dispatchSoon()
	return c, nil
}

// Queue returns the batch queue, for reading.
func (c *Centre) Queue() *batch.Queue { return c.queue }

// Totals reads the meters.
func (c *Centre) Totals() Totals {
	totals := c.ledger.totals(c.site.Engine.Now())
	totals.FileSystemBytes = c.files.moved
	return totals
}

func (c *Centre) submit(j *Job, t tenant) {
	j.centre, j.tenant, j.phase, j.Start = c, t, Unallocated, j.start
	j.Submitted, j.Started, j.Ended = c.site.Engine.Now(), sim.Never(), sim.Never()
	c.queue.Submit(&j.Job)
	c.inside[j.Number] = j
	c.watcher.JobSubmitted(j)
	c.dispatchSoon()
}

// dispatchSoon lets all else that is due at this instant happen first.
func (c *Centre) dispatchSoon() {
	if !c.dispatch.Pending() {
		c.site.Engine.Set(&c.dispatch, c.site.Engine.Now())
	}
}

func (c *Centre) dispatchNow() {
	// A wide job may have to wait for a moment when enough nodes work at once.
	const mostRepairs = 100
	engine := c.site.Engine
	c.policy.Dispatch(c.queue, engine.Now())
	switch {
	case c.queue.Running() > 0 || c.logged.pending() || c.clustersToCome > 0:
		engine.Cancel(&c.giveUp)
	case c.queue.Waiting() == 0:
		c.watcher.Done()
	case !c.giveUp.Pending():
		engine.Set(&c.giveUp, engine.Now().Add(c.site.LongestRepair.Times(mostRepairs)))
	}
}

func (c *Centre) reportStuck() {
	first := c.unfinished()[0]
	c.watcher.Stuck(fmt.Errorf("the batch queue is stuck at %.0f s with %d jobs: the first needs %d nodes, and %d are up and reach their gateways",
		c.site.Engine.Now().Seconds(), c.queue.Waiting(), first.Nodes, c.queue.Working()))
}

func (c *Centre) unfinished() (jobs []*Job) {
	for _, number := range slices.Sorted(maps.Keys(c.inside)) {
		jobs = append(jobs, c.inside[number])
	}
	return jobs
}

// FabricChanged must follow every failure and repair, as for a mapreduce.Site. A
// node is out of service while it is down or cut off from its gateway.
func (c *Centre) FabricChanged(failed int) {
	site := c.site
	site.FabricChanged(failed)
	var running []*Job
	for server, node := range site.Graph.Servers {
		c.queue.SetWorking(server, !site.Fleet.Servers[server].Down() && site.Router.Reaches(node, site.Graph.Gateway[server]))
		if holder := c.queue.Holder(server); holder != nil && holder.Servers[0] == server {
			running = append(running, c.inside[holder.Number])
		}
	}
	for _, j := range running {
		j.tenant.fabricChanged(failed, failed != topologies.None && c.queue.Holder(failed) == &j.Job)
	}
	c.dispatchSoon()
}

// Finish reports the jobs that are still inside, in order of submission.
func (c *Centre) Finish() {
	for _, j := range c.unfinished() {
		if j.Servers != nil {
			j.tenant.vacate()
			j.enter(Unallocated)
		}
		j.Err = ErrUnfinished
		c.watcher.JobEnded(j)
	}
}
