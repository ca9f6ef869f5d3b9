package simulation

import (
	"fmt"

	"greensim/mapreduce/workflow"
	"greensim/mapreduce/workflow/dag"
	"greensim/mapreduce/workflow/dagfile"
	"greensim/netsim"
	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
)

func workflowFeature() feature {
	return feature{
		isWorkload: true,
		kinds:      append(workflow.Kinds(), param.Family[Scheduler, workflow.Policy]()),
		metrics:    columnsOf(append(workflowMetrics(workflow.Totals{}), jobsRerun(0))),
		series:     []results.Column{jobsRunningColumn()},
		tables:     []Table{workflowJobsTable(), workflowTasksTable(), workflowDataTable()},
		prepare:    prepareWorkflow,
	}
}

func prepareWorkflow(p *Plan) (starter, []param.Problem) {
	var (
		problems problemList
		settings workflow.Settings
		source   func(sim.Seed) *dag.Workflow
	)
	switch workload := p.spec.Workload.(type) {
	case workflow.Random:
		settings, source = workload.Settings, func(seed sim.Seed) *dag.Workflow { return workload.Generate(seed.Stream("workload")) }
		jobs := float64(workload.Jobs)
		p.expectWorkflow(workload.Jobs*workload.Tasks, workload.Uses(), jobs*float64(workload.Inputs)*float64(workload.Input)+jobs*float64(workload.Output))
	case workflow.FromFile:
		w := p.readWorkflow(workload.File, &problems)
		settings, source = workload.Settings, func(sim.Seed) *dag.Workflow { return w }
	default:
		return nil, nil
	}
	if !p.spec.Warmup.IsZero() {
		problems.add("warmup", "a workflow is measured whole, from its first job to its last; leave this out")
	}
	policy, mismatch := schedulerOf[workflow.Policy](p)
	return func(r *run) (driver, error) { return startWorkflow(r, settings, source(r.seed), policy), nil }, append(problems, mismatch...)
}

// A filedWorkflow is a workflow with the notes of its reading.
type filedWorkflow struct {
	*dag.Workflow
	notes []string
}

func (w *filedWorkflow) size() (size sim.Bytes) {
	const perJob, perUse = 250, 50
	for _, job := range w.Jobs {
		size += sim.Bytes(perJob + perUse*(len(job.Parents)+len(job.Reads)+len(job.Writes)))
	}
	return size
}

func (p *Plan) readWorkflow(path param.File, problems *problemList) *dag.Workflow {
	filed, err := readOnce(p.spec, path, nil, (*filedWorkflow).size, func() (*filedWorkflow, error) {
		w, notes, err := dagfile.Read(string(path))
		if err != nil {
			return nil, err
		}
		return &filedWorkflow{w, notes}, nil
	})
	if err != nil {
		problems.add("workload.file", "%v", err)
		return nil
	}
	w := filed.Workflow
	p.notes = append(p.notes, filed.notes...)
	cores, widest, uses, bytes := 0, &w.Jobs[0], 0, 0.0
	for i, group := range p.spec.Servers {
		if p.counts[i] > 0 {
			cores = max(cores, group.Value.Cores)
		}
	}
	for j, job := range w.Jobs {
		if uses += len(job.Parents) + len(job.Reads) + len(job.Writes); job.Cores > widest.Cores {
			widest = &w.Jobs[j]
		}
		for _, d := range job.Reads {
			bytes += float64(w.Data[d].Size)
		}
	}
	if widest.Cores > cores {
		problems.add("servers", "job %q of the workflow needs %d cores on one server, and the largest has %d", widest.Name, widest.Cores, cores)
	}
	p.expectWorkflow(len(w.Jobs), uses, bytes)
	return w
}

// expectWorkflow allows for a workflow with so many tasks, so many edges, reads
// and writes, and so much data to read.
func (p *Plan) expectWorkflow(tasks, uses int, bytes float64) {
	const perTask, perUse, slowAsPackets = 700, 300, 100 * sim.GB
	p.extraMemory += sim.Bytes(perTask*tasks + perUse*uses)
	if p.spec.Network.Model == netsim.PacketModel && bytes >= float64(slowAsPackets) {
		p.notes = append(p.notes, "a workflow with this much data is slow to simulate packet by packet; network.model: flow is far quicker")
	}
}

// A workflowDriver runs one workflow on all the servers.
type workflowDriver struct {
	*run
	workflow  *dag.Workflow
	execution *workflow.Execution
	taskTable *results.TableWriter
}

func startWorkflow(r *run, settings workflow.Settings, w *dag.Workflow, policy workflow.Policy) *workflowDriver {
	d := &workflowDriver{run: r, workflow: w, taskTable: r.files.open(workflowTasksTable())}
	d.execution = workflow.Start(r.newSite(settings.Disk), settings, w, policy, r.workloadDone)
	d.execution.OnTask = d.recordTask
	r.gauges = append(r.gauges, gauge{jobsRunningColumn(), true, d.execution.JobSeconds})
	return d
}

func (d *workflowDriver) fabricChanged(fabricChange) { d.execution.FabricChanged() }

func (d *workflowDriver) finish(float64) ([]results.Metric, error) {
	d.execution.ReportRunning()
	d.writeJobs()
	d.writeData()
	totals := d.execution.Totals()
	if inside := totals.Jobs[workflow.Unfinished]; inside > 0 && d.site.OpenEnded {
		return nil, fmt.Errorf("%d jobs of the workflow had not ended after %v, which is the longest that a run may last", inside, d.site.Duration)
	}
	metrics := append([]results.Metric{makespanMetric(totals.Makespan)}, workflowMetrics(totals)...)
	completed := int64(totals.Jobs[workflow.Completed])
	metrics = append(metrics, jobCounts(int64(len(d.workflow.Jobs)), completed, int64(totals.Jobs[workflow.Failed]+totals.Jobs[workflow.Skipped]))...)
	if len(d.faults) > 0 {
		metrics = append(metrics, jobsRerun(totals.Reruns))
	}
	return metrics, nil
}
