package simulation

import (
	"math"

	"greensim/results"
	"greensim/topologies"
)

// A taskTally holds the results of the tasks created after the warmup.
type taskTally struct {
	submitted      int64
	ended          [outcomes]int64
	queued         int64
	done           float64 // completed tasks, with the part of the warmup's that came after it
	response, wait results.Distribution
}

func (t *taskTally) metrics(joules float64) []results.Metric {
	count := func(name, help string, n int64) results.Metric {
		return metric("tasks_"+name, "count", help, float64(n))
	}
	return []results.Metric{
		metric("energy_per_task_j", "J", "total energy over completed tasks; one that began in the warmup counts for the share of its work that was left", ratio(joules, t.done)),
		metric("response_mean_s", "s", "mean time from a completed task's creation to the arrival of its last output byte", t.response.Mean()),
		metric("response_sd_s", "s", "standard deviation of completed tasks' response times", t.response.SD()),
		metric("response_p50_s", "s", "median response time of completed tasks", t.response.Quantile(0.5)),
		metric("response_p99_s", "s", "99th percentile of completed tasks' response times", t.response.Quantile(0.99)),
		metric("wait_mean_s", "s", "mean time from a completed task's creation to the start of its work: queueing, waking and input", t.wait.Mean()),
		metric("wait_p99_s", "s", "99th percentile of the time from a completed task's creation to the start of its work", t.wait.Quantile(0.99)),
		metric("wait_max_s", "s", "longest time from a completed task's creation to the start of its work", t.wait.Max()),
		count("submitted", "tasks created", t.submitted),
		count("completed", "tasks whose whole output arrived", t.ended[completed]),
		count("queued", "tasks without deadlines that had to wait for a server", t.queued),
		count("rejected", "tasks for which the scheduler found no server, and that could not wait for one", t.ended[rejected]),
		count("failed", "tasks that a server refused, since it could not meet their deadline, or lost", t.ended[refused]+t.ended[lost]),
		count("unfinished", "submitted minus completed: rejected, failed, or still inside at the end", t.submitted-t.ended[completed]),
	}
}

func tasksLost(count int64) results.Metric {
	return metric("tasks_lost", "count", "the failed tasks whose server went down or was down; in scenarios with faults", float64(count))
}

func tasksTable() Table {
	return Table{"tasks", "one row for each task, in order of ending", []results.Column{
		column("task", "", "its number, from 0 in order of creation"),
		column("server", "", "the server that it was last on; the first, if it spans several"),
		column("outcome", "", "completed, rejected, refused, lost, or inside at the end"),
		column("created_s", "s", "when it was created"),
		column("started_s", "s", "when its input had arrived and its work began"),
		column("computed_s", "s", "when its server noticed that its work was done"),
		column("response_s", "s", "from its creation to the arrival of its last output byte"),
		column("class", "", "the number of its class of users, from 0"),
		column("cores", "count", "the cores that it asked for"),
	}}
}

// record counts a task that has ended.
func (d *taskDriver) record(t *task, how outcome) {
	if how == completed {
		d.tally.done += d.measuredShare(&t.Task)
	}
	if !d.measured(t.Created) {
		return
	}
	d.tally.ended[how]++
	response := math.NaN()
	switch how {
	case completed:
		response = d.engine.Now().Sub(t.Created).Seconds()
		d.tally.response.Add(response)
		d.tally.wait.Add(t.started.Sub(t.Created).Seconds())
		d.outcomes[t.server()].completed++
	case refused, lost:
		d.outcomes[t.server()].failed++
	}
	if w := d.table; w != nil {
		w.Int(t.ID)
		if t.server() == topologies.None {
			w.Text("")
		} else {
			w.Int(int64(t.server()))
		}
		w.Text(how.String())
		w.Float(t.Created.Seconds())
		w.Float(secondsIfEver(t.started))
		w.Float(secondsIfEver(t.computed))
		w.Float(response)
		w.Int(int64(t.Class))
		w.Int(int64(t.Width()))
		w.EndRow()
	}
}
