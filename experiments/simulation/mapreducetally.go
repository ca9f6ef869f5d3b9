package simulation

import (
	"slices"

	"greensim/mapreduce"
	"greensim/results"
)

// mediumJob is the most maps that a job of medium size has. A small one has one.
const mediumJob = 100

// A jobTally holds the results of the jobs submitted after the warmup.
type jobTally struct {
	jobSpan
	response, wait              results.Distribution
	small, medium, large        results.Distribution // of response
	reads                       [mapreduce.Remote + 1]float64
	fetched, carried            float64
	launched, speculated, rerun int
	carriedOver                 float64 // the part of the warmup's completed jobs that came after it
}

func (t *jobTally) add(job *mapreduce.Job, how outcome) {
	t.end(job.Ended, how)
	for locality, count := range job.Reads {
		t.reads[locality] += float64(count)
	}
	t.fetched += float64(job.Fetched)
	t.carried += float64(job.Carried)
	t.launched += job.Launched[mapreduce.Map] + job.Launched[mapreduce.Reduce]
	t.speculated += job.Speculated
	t.rerun += job.Rerun
	if how != completed {
		return
	}
	class := &t.large
	if maps := job.Tasks(mapreduce.Map); maps == 1 {
		class = &t.small
	} else if maps <= mediumJob {
		class = &t.medium
	}
	response := job.Ended.Sub(job.Submitted).Seconds()
	t.response.Add(response)
	class.Add(response)
	t.wait.Add(job.Started.Sub(job.Submitted).Seconds())
}

func (t *jobTally) metrics(joules float64) []results.Metric {
	const hour = 3600
	done := float64(t.ended[completed])
	return slices.Concat([]results.Metric{
		t.makespan(),
		metric("job_response_mean_s", "s", "mean time from a completed job's submission to its end", t.response.Mean()),
		metric("job_response_p50_s", "s", "median response time of completed jobs", t.response.Quantile(0.5)),
		metric("job_response_p99_s", "s", "99th percentile of the response time of completed jobs", t.response.Quantile(0.99)),
		metric("job_response_small_mean_s", "s", "mean response time of completed jobs of one map", t.small.Mean()),
		metric("job_response_small_p99_s", "s", "99th percentile of the response time of completed jobs of one map", t.small.Quantile(0.99)),
		metric("job_response_medium_mean_s", "s", "mean response time of completed jobs of 2 to 100 maps", t.medium.Mean()),
		metric("job_response_large_mean_s", "s", "mean response time of completed jobs of over 100 maps", t.large.Mean()),
		metric("job_wait_mean_s", "s", "mean time from a completed job's submission to the start of its first task", t.wait.Mean()),
		metric("job_throughput_per_h", "jobs/h", "completed jobs over the time from the first submission to the last job's end, or the run's if some are still inside", ratio(hour*done, t.seconds())),
		metric("energy_per_job_j", "J", "total energy over completed jobs; one that began in the warmup counts for the share of its time in slots that came later", ratio(joules, done+t.carriedOver)),
	}, t.taskMetrics(), t.counts())
}

func (t *jobTally) taskMetrics() []results.Metric {
	reads := t.reads[mapreduce.NodeLocal] + t.reads[mapreduce.RackLocal] + t.reads[mapreduce.Remote]
	return []results.Metric{
		metric("node_local_share", "share", "maps that read their input from their own disk, among completed maps with input", ratio(t.reads[mapreduce.NodeLocal], reads)),
		metric("rack_local_share", "share", "maps that read their input from another server of their rack, among completed maps with input", ratio(t.reads[mapreduce.RackLocal], reads)),
		metric("remote_share", "share", "maps that read their input from another rack or a shared file system, among completed maps with input", ratio(t.reads[mapreduce.Remote], reads)),
		metric("shuffle_bytes", "B", "map output that reducers fetched, repeated and speculative fetches included", t.fetched),
		metric("shuffle_network_bytes", "B", "map output that reducers fetched from other servers", t.carried),
		metric("task_attempts", "count", "map and reduce tasks started, repeated and speculative ones included", float64(t.launched)),
		metric("tasks_speculated", "count", "second copies started of map and reduce tasks that lagged", float64(t.speculated)),
	}
}

func tasksRerun(count int) results.Metric {
	return metric("task_attempts_lost", "count", "running map and reduce tasks, and finished maps' outputs, that were lost; in scenarios with faults", float64(count))
}
