package simulation

import (
	"fmt"
	"math"
	"slices"

	"greensim/mapreduce"
	"greensim/mapreduce/ondemand"
	"greensim/mapreduce/ondemand/batch"
	"greensim/netsim"
	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
)

func onDemandFeature() feature {
	return feature{
		isWorkload: true,
		kinds:      append(batch.Kinds(), ondemand.Workload{}, param.Family[Scheduler, batch.Policy]()),
		metrics:    columnsOf((&batchTally{}).metrics(ondemand.Totals{})),
		series:     gaugeColumns((&batchDriver{}).queueGauges()),
		tables:     []Table{batchTable()},
		prepare:    prepareOnDemand,
	}
}

func prepareOnDemand(p *Plan) (starter, []param.Problem) {
	workload, ok := p.spec.Workload.(ondemand.Workload)
	if !ok {
		return nil, nil
	}
	policy, mismatch := schedulerOf[batch.Policy](p)
	problems := problemList(mismatch)
	problems.addUnder("workload.job_scheduler", mapreduce.CheckPolicy(workload.JobScheduler, p.schedulerSetting(), []string{""}))
	problems.addUnder("workload.job_scheduler", p.checkTAH(workload.JobScheduler, 0, workload.Disk, false))
	machine := p.machine()
	plan, faulty := readOnce(p.spec, workload, machine, traceSize, func() (*ondemand.Plan, []param.Problem) { return workload.Plan(machine) })
	if problems.addUnder("workload", faulty); len(problems) > 0 {
		return nil, problems
	}
	p.notes, p.extraMemory = append(p.notes, plan.Notes...), p.extraMemory+plan.Memory
	if log := plan.Log; log != nil {
		if p.notes = append(p.notes, log.Notes()...); log.Last.After(p.site.Duration) {
			p.notes = append(p.notes, fmt.Sprintf("%s: only the jobs of the first %v are submitted, since that is the duration", log.Path, p.site.Duration))
		}
	}
	if p.spec.Network.Model == netsim.PacketModel && plan.LargestData >= 100*sim.GB {
		p.notes = append(p.notes, "staging 100 GB is slow to simulate packet by packet; network.model: flow is far quicker")
	}
	return func(r *run) (driver, error) { return startBatch(r, plan, policy, workload.Disk) }, nil
}

func (p *Plan) machine() ondemand.Machine {
	machine := ondemand.Machine{FewestCores: math.MaxInt, Duration: p.site.Duration}
	for i, group := range p.spec.Servers {
		if p.counts[i] == 0 {
			continue
		}
		machine.Disks = append(machine.Disks, slices.Repeat([]sim.Bytes{group.Value.Disk}, p.counts[i])...)
		machine.FewestCores = min(machine.FewestCores, group.Value.Cores)
		for _, state := range p.spec.ServerModel.SleepStates(&group.Value.Hardware) {
			machine.LongestWake = machine.LongestWake.Max(state.WakeTime)
		}
	}
	return machine
}

// A batchDriver watches a batch system that has all the servers.
type batchDriver struct {
	*run
	centre   *ondemand.Centre
	tally    batchTally
	log      *jobLog
	table    *results.TableWriter
	warmedUp ondemand.Totals
}

func startBatch(r *run, plan *ondemand.Plan, policy batch.Policy, disk mapreduce.Disk) (_ *batchDriver, err error) {
	site := r.newSite(disk)
	d := &batchDriver{run: r, table: r.files.open(batchTable()), log: r.logJobs(site)}
	r.onWarmup = append(r.onWarmup, func() { d.warmedUp = d.centre.Totals() })
	if d.centre, err = plan.Start(site, policy, d); err != nil {
		return nil, err
	}
	r.files.closers = append(r.files.closers, d.centre.Close)
	r.gauges = append(r.gauges, d.queueGauges()...)
	return d, nil
}

func (d *batchDriver) queueGauges() []gauge {
	return []gauge{
		{column("batch_jobs_waiting", "count", "jobs in the batch queue at the end of the interval"), false,
			func() float64 { return float64(d.centre.Queue().Waiting()) }},
		{column("nodes_allocated", "count", "mean number of servers that batch jobs held in the interval"), true,
			func() float64 { return allocatedSeconds(d.centre.Totals()) }},
	}
}

// ServerJoules and the four methods after it implement ondemand.Watcher.
func (d *batchDriver) ServerJoules(server int) float64 { return d.serverUsage(server).Joules }

func (d *batchDriver) JobSubmitted(job *ondemand.Job) {
	if d.measured(job.Submitted) {
		d.tally.submit(job.Submitted)
	}
}

func (d *batchDriver) JobEnded(job *ondemand.Job) {
	if !d.measured(job.Submitted) {
		return
	}
	how := batchOutcome(job)
	d.tally.add(job, how)
	for _, server := range job.Servers {
		switch how {
		case completed:
			d.outcomes[server].completed++
		case lost:
			d.outcomes[server].failed++
		}
	}
	if d.table != nil {
		writeBatchJob(d.table, job, how)
	}
}

func (d *batchDriver) Done() { d.workloadDone() }

func (d *batchDriver) Stuck(why error) {
	if d.site.OpenEnded {
		d.engine.Stop(why)
	}
}

func (d *batchDriver) fabricChanged(c fabricChange) { d.centre.FabricChanged(c.failed) }

func (d *batchDriver) finish(float64) ([]results.Metric, error) {
	used := d.centre.Totals().Since(d.warmedUp)
	d.centre.Finish()
	if err := d.tally.checkAccounted(); err != nil {
		return nil, err
	}
	metrics := slices.Concat(d.tally.metrics(used), d.log.tally.taskMetrics(), d.tally.schedulers.metrics())
	if len(d.faults) > 0 {
		metrics = append(metrics, tasksRerun(d.log.tally.rerun))
	}
	if log := d.centre.Log; log != nil {
		metrics = append(metrics, traceMetrics(log.Rows, log.Rows-log.Kept, d.centre.RowsLeft())...)
	}
	return metrics, nil
}
