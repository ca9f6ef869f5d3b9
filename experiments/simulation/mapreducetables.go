package simulation

import (
	"errors"
	"math"

	"greensim/mapreduce"
	"greensim/mapreduce/ondemand"
	"greensim/results"
	"greensim/sim"
)

func jobsTable() Table {
	return Table{"jobs", "one row for each MapReduce job, in order of ending", []results.Column{
		column("job", "", "the job's number, from 0 in order of submission to its cluster"),
		batchJobColumn(),
		column("name", "", "the job's name, class or profile"),
		column("queue", "", "the queue that the job asked for"),
		column("priority", "", "the job's priority, from -2 to 2"),
		column("outcome", "", "completed, failed, or inside at the end"),
		column("reason", "", "why the job failed"),
		column("submitted_s", "s", "when the job was submitted"),
		column("started_s", "s", "when the job's first task started"),
		column("ended_s", "s", "when the job completed or failed"),
		column("response_s", "s", "time from a completed job's submission to its end"),
		column("maps", "count", "the job's map tasks"),
		column("reducers", "count", "the job's reduce tasks"),
		column("node_local_maps", "count", "the job's completed maps that read from their own disk"),
		column("input_bytes", "B", "the job's input"),
		column("shuffle_bytes", "B", "map output that the job's reducers fetched"),
		column("output_bytes", "B", "the job's output, before replication"),
	}}
}

func attemptsTable() Table {
	return Table{"attempts", "one row for each attempt at a map or reduce task, in order of ending", []results.Column{
		column("job", "", "the number of the attempt's job in its cluster"),
		batchJobColumn(),
		column("phase", "", "map or reduce"),
		column("task", "", "the task's number in its job and phase, from 0"),
		column("kind", "", "ordinary, or speculative for a second copy"),
		column("server", "", "the server that ran the attempt"),
		column("locality", "", "where a map found its input: node, rack or remote"),
		column("outcome", "", "completed; killed, as when another copy won; or lost to a fault"),
		column("started_s", "s", "when the attempt took its slot"),
		column("ended_s", "s", "when the attempt gave up its slot"),
	}}
}

func batchJobColumn() results.Column {
	return column("batch_job", "", "for a cluster on demand, the number of the batch job that holds it")
}

// A jobLog tallies and writes out the MapReduce jobs of all a site's clusters.
type jobLog struct {
	*run
	tally          jobTally
	jobs, attempts *results.TableWriter
	early          map[*mapreduce.Job]slotSeconds // of unfinished jobs from the warmup
}

type slotSeconds struct{ all, measured float64 }

func (r *run) logJobs(site *mapreduce.Site) *jobLog {
	l := &jobLog{run: r, jobs: r.files.open(jobsTable()), attempts: r.files.open(attemptsTable()), early: map[*mapreduce.Job]slotSeconds{}}
	site.OnJob, site.OnAttempt = l.recordJob, l.recordAttempt
	return l
}

// origin returns the number of a job's batch job, or NaN, and whether the job is
// measured. That of a cluster on demand is measured if its cluster is.
func (l *jobLog) origin(job *mapreduce.Job) (batchJob float64, measured bool) {
	if owner, ok := job.Owner.(*ondemand.Job); ok {
		return float64(owner.Number), l.measured(owner.Submitted)
	}
	return math.NaN(), l.measured(job.Submitted)
}

func (l *jobLog) recordJob(job *mapreduce.Job) {
	batchJob, measured := l.origin(job)
	if !measured {
		if held := l.early[job]; job.Err == nil && held.all > 0 {
			l.tally.carriedOver += held.measured / held.all
		}
		delete(l.early, job)
		return
	}
	how, word, reason := completed, "completed", ""
	started, ended, response := job.Started.Seconds(), job.Ended.Seconds(), math.NaN()
	switch {
	case job.Err == nil:
		response = job.Ended.Sub(job.Submitted).Seconds()
	case errors.Is(job.Err, mapreduce.ErrStopped):
		how, word, ended = inside, "inside", math.NaN()
	default:
		how, word, reason = lost, "failed", job.Err.Error()
	}
	if job.Started == sim.Never() {
		started = math.NaN()
	}
	l.tally.add(job, how)
	w := l.jobs
	if w == nil {
		return
	}
	w.Int(int64(job.ID))
	w.Float(batchJob)
	w.Text(job.Name)
	w.Text(job.Queue)
	w.Int(int64(job.Priority))
	w.Text(word)
	w.Text(reason)
	for _, seconds := range [...]float64{job.Submitted.Seconds(), started, ended, response} {
		w.Float(seconds)
	}
	for _, count := range [...]int{job.Tasks(mapreduce.Map), job.Tasks(mapreduce.Reduce), job.Reads[mapreduce.NodeLocal]} {
		w.Int(int64(count))
	}
	for _, size := range [...]sim.Bytes{job.Input, job.Fetched, job.Output} {
		w.Int(int64(size))
	}
	w.EndRow()
}

func (l *jobLog) recordAttempt(a mapreduce.Attempt) {
	batchJob, measured := l.origin(a.Job)
	switch {
	case !measured:
		now, held := l.engine.Now(), l.early[a.Job]
		held.all += now.Sub(a.Started).Seconds()
		held.measured += max(0, now.Sub(a.Started.Max(l.spec.Warmup)).Seconds())
		l.early[a.Job] = held
		return
	case a.Job.Owner != nil: // its server counts batch jobs instead
	case a.Ending == mapreduce.Succeeded:
		l.outcomes[a.Server].completed++
	case a.Ending == mapreduce.Lost:
		l.outcomes[a.Server].failed++
	}
	w, kind := l.attempts, "ordinary"
	if w == nil {
		return
	}
	if a.Speculative {
		kind = "speculative"
	}
	w.Int(int64(a.Job.ID))
	w.Float(batchJob)
	w.Text(a.Kind.String())
	w.Int(int64(a.Task))
	w.Text(kind)
	w.Int(int64(a.Server))
	w.Text(a.Locality.String())
	w.Text(string(a.Ending))
	w.Float(a.Started.Seconds())
	w.Float(l.engine.Now().Seconds())
	w.EndRow()
}
