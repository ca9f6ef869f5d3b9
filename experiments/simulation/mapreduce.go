package simulation

import (
	"greensim/mapreduce"
	"greensim/netsim"
	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
)

func mapReduceFeature() feature {
	metrics := append((&jobTally{}).metrics(0), tasksRerun(0))
	for _, kind := range mapreduce.Kinds() {
		if reporter, ok := kind.(mapreduce.Reporter); ok {
			metrics = append(metrics, schedulerMetrics(reporter)...)
		}
	}
	return feature{
		isWorkload: true,
		kinds:      append(mapreduce.Kinds(), param.Family[Scheduler, mapreduce.Policy]()),
		metrics:    columnsOf(metrics),
		series:     gaugeColumns((&jobDriver{}).clusterGauges()),
		tables:     []Table{jobsTable(), attemptsTable()},
		prepare:    prepareJobs,
	}
}

func prepareJobs(p *Plan) (starter, []param.Problem) {
	workload, ok := p.spec.Workload.(mapreduce.Workload)
	if !ok {
		return nil, nil
	}
	var problems problemList
	policy, mismatch := schedulerOf[mapreduce.Policy](p)
	problems = append(problems, mismatch...)
	site := []any{param.Encoder{}.Encode(p.spec.Topology), p.site.Speed, p.site.Duration, p.site.OpenEnded}
	jobs, faulty := readOnce(p.spec, workload, site, traceSize, func() (*mapreduce.Plan, []param.Problem) { return workload.Plan(&p.site) })
	if problems.addUnder("workload", faulty); len(faulty) > 0 {
		return nil, problems
	}
	keys := workload.ClusterKeys()
	problems.addUnder("scheduler", mapreduce.CheckPolicy(policy, p.schedulerSetting(), jobs.Queues))
	problems.addUnder("scheduler", p.checkTAH(policy, jobs.LeastPriority, keys.Disk, true))
	p.lastArrival = jobs.Last
	problems.addUnder("workload", p.checkJobSizes(jobs, &keys))
	const bytesPerPiece, slowAsPackets = 600, 1000 * sim.GB
	p.extraMemory += sim.Bytes(bytesPerPiece * jobs.MostPieces)
	if p.notes = append(p.notes, jobs.Notes...); p.spec.Network.Model == netsim.PacketModel && jobs.LargestInput >= slowAsPackets {
		p.notes = append(p.notes, "jobs of a terabyte are slow to simulate packet by packet; network.model: flow is far quicker")
	}
	return func(r *run) (driver, error) { return startJobs(r, jobs, &keys, policy) }, problems
}

func (p *Plan) checkJobSizes(jobs *mapreduce.Plan, keys *mapreduce.Keys) (problems problemList) {
	if jobs.MostPieces > mapreduce.MaxPieces {
		problems.add("block_size", "the largest job has %d tasks and blocks of output; the limit is %d", jobs.MostPieces, mapreduce.MaxPieces)
	}
	var room float64
	disks := 0
	for i, group := range p.spec.Servers {
		if group.Value.Disk > 0 {
			room += float64(p.counts[i]) * float64(group.Value.Disk)
			disks += p.counts[i]
		}
	}
	if copies := max(1, min(keys.Replication, disks)); float64(jobs.LargestInput)*float64(copies) > room {
		problems.add("", "the largest input, %v, does not fit %d times on the servers' disks, which hold %v in all", jobs.LargestInput, copies, sim.Bytes(room))
	}
	return problems
}

// A jobDriver submits a workload's jobs to one cluster of all the servers.
type jobDriver struct {
	*run
	hardware *mapreduce.Site
	cluster  *mapreduce.Cluster
	source   mapreduce.Source
	next     mapreduce.JobSpec
	arrival  sim.Timer
	log      *jobLog
}

func startJobs(r *run, jobs *mapreduce.Plan, keys *mapreduce.Keys, policy mapreduce.Policy) (*jobDriver, error) {
	source, err := jobs.Open(r.seed.Stream("workload"))
	if err != nil {
		return nil, err
	}
	r.files.closers = append(r.files.closers, source.Close)
	d := &jobDriver{run: r, hardware: r.newSite(keys.Disk), source: source}
	d.log = r.logJobs(d.hardware)
	servers := make([]int, len(r.fleet.Servers))
	for i := range servers {
		servers[i] = i
	}
	d.cluster = d.hardware.StartCluster(0, servers, keys.Settings, policy, nil)
	r.gauges = append(r.gauges, d.clusterGauges()...)
	d.arrival.Fire = d.submit
	d.awaitNext()
	return d, nil
}

func (d *jobDriver) clusterGauges() []gauge {
	return []gauge{
		{column("jobs_inside", "count", "MapReduce jobs that are waiting or running at the end of the interval"), false,
			func() float64 { return float64(d.cluster.Jobs()) }},
		{column("maps_running", "count", "map slots in use at the end of the interval"), false,
			func() float64 { return float64(d.cluster.Running(mapreduce.Map)) }},
		{column("reducers_running", "count", "reduce slots in use at the end of the interval"), false,
			func() float64 { return float64(d.cluster.Running(mapreduce.Reduce)) }},
	}
}

func (d *jobDriver) awaitNext() {
	if at, ok := d.source.Next(&d.next); ok {
		d.engine.Set(&d.arrival, at)
	}
	d.stopIfDone()
}

func (d *jobDriver) stopIfDone() {
	if !d.arrival.Pending() && d.cluster.Jobs() == 0 {
		d.workloadDone()
	}
}

func (d *jobDriver) submit() {
	if now := d.engine.Now(); d.measured(now) {
		d.log.tally.submit(now)
	}
	d.cluster.Submit(d.next, func(*mapreduce.Job) { d.stopIfDone() })
	d.awaitNext()
}

func (d *jobDriver) fabricChanged(c fabricChange) { d.hardware.FabricChanged(c.failed) }

func (d *jobDriver) finish(joules float64) ([]results.Metric, error) {
	d.cluster.Stop()
	tally := &d.log.tally
	if err := tally.checkAccounted(); err != nil {
		return nil, err
	}
	metrics := tally.metrics(joules)
	if len(d.faults) > 0 {
		metrics = append(metrics, tasksRerun(tally.rerun))
	}
	return append(metrics, schedulerMetrics(d.cluster)...), nil
}
