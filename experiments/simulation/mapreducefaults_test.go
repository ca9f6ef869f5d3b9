package simulation_test

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"greensim/experiments/simulation"
	"greensim/sim"
)

func outages(entries ...string) string {
	return "faults=[{kind: outage, " + strings.Join(entries, "}, {kind: outage, ") + "}]"
}

func TestTasksOfAFailedServerRunAgain(t *testing.T) {
	o := runSpec(t, plainCluster(t, 1, 2, "workload.jobs=[{profile: scan, input: 400MB}]", outages("target: server-0, at: 5s")))
	// They are missed at 35 s, and start at the other node's heartbeat of 36 s or 37.5 s.
	expect(t, "makespan", o.metric["makespan_s"], 47.75, 0.75)
	expect(t, "lost", o.metric["task_attempts_lost"], 2, 0)
}

func TestLostMapOutputIsMadeAgain(t *testing.T) {
	// The first four maps have ended by 15 s, and no reducer has started.
	o := runSpec(t, plainCluster(t, 1, 2, "workload.reduce_after=100%", "workload.jobs=[{profile: sort, input: 800MB}]", outages("target: server-1, at: 20s")))
	expect(t, "lost: two outputs and two running maps", o.metric["task_attempts_lost"], 4, 0)
	expect(t, "attempts", o.metric["task_attempts"], 8+4+1, 0)
	expect(t, "shuffle", o.metric["shuffle_bytes"], 800e6, 0)
}

func TestAJobWhoseInputIsGoneFails(t *testing.T) {
	o := runSpec(t, plainCluster(t, 1, 2, "workload.replication=1", outages("target: server-0, at: 5s"),
		"workload.jobs=[{profile: scan, input: 2GB}, {profile: scan, input: 2GB, at: 6s}]"), "jobs")
	expect(t, "failed", o.metric["jobs_failed"], 1, 0)
	expect(t, "completed", o.metric["jobs_completed"], 1, 0)
	if reason := o.texts(t, "jobs", "reason")[0]; !strings.Contains(reason, "every replica") {
		t.Errorf("the reason is %q", reason)
	}
}

func TestReplicasReturnWithAServerWhoseDiskIsKept(t *testing.T) {
	for disk, completed := range map[string]float64{"wiped": 0, "kept": 1} {
		o := runSpec(t, plainCluster(t, 1, 2, "workload.replication=1", "workload.failed_disk="+disk,
			outages("target: server-0, at: 5s, for: 300s"), "workload.jobs=[{profile: scan, input: 2GB}]"))
		expect(t, "completed with the disk "+disk, o.metric["jobs_completed"], completed, 0)
		if waited := o.metric["makespan_s"] > 305; waited != (disk == "kept") {
			t.Errorf("with the disk %s, the job ended at %v s", disk, o.metric["makespan_s"])
		}
	}
}

func TestLostReplicasAreRestored(t *testing.T) {
	failed := func(second string) float64 {
		return runSpec(t, plainCluster(t, 1, 3, "workload.replication=2", "workload.profiles.scan.map_task_work=1e8",
			"workload.jobs=[{profile: scan, input: 3GB}]", outages("target: server-0, at: 5s", "target: server-1, at: "+second))).metric["jobs_failed"]
	}
	expect(t, "failed when the second failure comes before the copies", failed("10s"), 1, 0)
	expect(t, "failed when it comes after", failed("120s"), 0, 0)
}

func TestReplicasOutliveARack(t *testing.T) {
	o := runSpec(t, plainCluster(t, 3, 4, "workload.jobs=[{profile: sort, input: 10GB}]", outages("target: access-1, at: 20s")))
	expect(t, "completed", o.metric["jobs_completed"], 1, 0)
}

func TestPartitions(t *testing.T) {
	cut := func(repair string) *simulation.Spec {
		return plainCluster(t, 3, 2, "workload.replication=1", "workload.jobs=[{profile: sort, input: 6GB}]", outages("target: access-0, at: 5s"+repair))
	}
	expect(t, "lost in a short cut", runSpec(t, cut(", for: 10s")).metric["task_attempts_lost"], 0, 0)
	expect(t, "makespan with a cut of two days", runSpec(t, cut(", for: 2d")).metric["makespan_s"], 2*86400+150, 150)
	if why := failureOf(t, cut("")); !strings.Contains(why, "cut off") {
		t.Errorf("the reason is %q", why)
	}
	dead := plainCluster(t, 1, 1, "workload.jobs=[{profile: pi}]", outages("target: server-0, at: 5s"))
	if why := failureOf(t, dead); !strings.Contains(why, "all its servers are down") {
		t.Errorf("the reason is %q", why)
	}
}

func TestATaskThatOutlastsItsServersFailsItsJob(t *testing.T) {
	run := func(words ...string) outcome {
		return runSpec(t, plainCluster(t, 1, 4, append(words, "workload.profiles.pi.map_task_work=1e10", "workload.jobs=[{profile: pi, input: 100MB}]",
			"faults=[{kind: random-failures, targets: servers, mttf: 100s, repair: 1s}]")...), "jobs")
	}
	for losses, o := range map[float64]outcome{100: run(), 3: run("workload.losses=3")} {
		expect(t, "failed", o.metric["jobs_failed"], 1, 0)
		expect(t, "lost", o.metric["task_attempts_lost"], losses, 0)
		if reason := o.texts(t, "jobs", "reason")[0]; !strings.Contains(reason, fmt.Sprint(losses, " attempts at map task 0")) {
			t.Errorf("the reason is %q", reason)
		}
	}
}

func TestOutputWithNoRoomFailsItsJob(t *testing.T) {
	o := runSpec(t, plainCluster(t, 1, 1, "servers.commodity.disk=1GB", "workload.jobs=[{profile: sort, input: 800MB}, {profile: sort, input: 500MB, at: 1h}]"))
	expect(t, "failed", o.metric["jobs_failed"], 1, 0)
	expect(t, "completed, since the first freed its room", o.metric["jobs_completed"], 1, 0)
}

// Whatever fails and is repaired, every job ends, no slot is shared, every task
// of a completed job has run, and a seed repeats.
func TestJobsUnderRandomFaults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		one := func(key string, values ...string) string { return key + "=" + rapid.SampledFrom(values).Draw(t, key) }
		spec := specOf(t, "hadoop-mix", "duration=1h", "workload.jobs=8", "workload.interval=10s", "workload.speculate_after=5s",
			"workload.classes.count.max_input=1GB", "workload.classes.sort={share: 1, max_input: 2GB}", "workload.shuffle_per_reducer=200MB",
			"servers={commodity: {share: 75%}, micro: {share: 25%}}",
			one("topology", "{kind: three-tier, racks_per_pod: 3, servers_per_rack: 4}", "{kind: fat-tree, k: 4}", "bcube", "dcell"),
			one("scheduler", "fifo", "fair", "capacity", "two-priority"), one("workload.replication", "1", "2", "3"),
			one("workload.failure_timeout", "0s", "5s", "60s"), one("workload.fetches", "1", "5"),
			"faults=[{kind: random-failures, "+strings.Replace(one("targets", "servers", "switches", "cables"), "=", ": ", 1)+", mttf: 900s, repair: 20s}]")
		seed, out := sim.Seed(rapid.Uint64().Draw(t, "seed")), simulation.Outputs{Tables: []string{"jobs", "attempts"}}
		o := runWith(t, spec, seed, out)
		expect(t, "jobs that ended", o.metric["jobs_completed"]+o.metric["jobs_failed"], 8, 0)
		expectWholeJobs(t, o)
		same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
		if again := runWith(t, spec, seed, out); !maps.EqualFunc(o.metric, again.metric, same) {
			t.Fatalf("the seed gave %v and then %v", o.metric, again.metric)
		}
	})
}

func expectWholeJobs(t fataler, o outcome) {
	attempts := func(name string) []string { return o.texts(t, "attempts", name) }
	job, phase, task, server, ending := attempts("job"), attempts("phase"), attempts("task"), attempts("server"), attempts("outcome")
	started, ended := o.numbers(t, "attempts", "started_s"), o.numbers(t, "attempts", "ended_s")
	expect(t, "attempts", float64(len(job)), o.metric["task_attempts"], 0)
	done := map[string]bool{}
	for i := range job {
		done[job[i]+phase[i]+task[i]] = done[job[i]+phase[i]+task[i]] || ending[i] == "completed"
		beside := 0
		for k := range job {
			if server[k] == server[i] && phase[k] == phase[i] && started[k] <= started[i] && started[i] < ended[k] {
				beside++
			}
		}
		if beside > 2 {
			t.Fatalf("server %s ran %d tasks in 2 slots at %g s", server[i], beside, started[i])
		}
	}
	jobs := func(name string) []float64 { return o.numbers(t, "jobs", name) }
	for row, outcome := range o.texts(t, "jobs", "outcome") {
		if outcome != "completed" {
			continue
		}
		for kind, count := range map[string]float64{"map": jobs("maps")[row], "reduce": jobs("reducers")[row]} {
			for i := range int(count) {
				if name := fmt.Sprintf("%g%s%d", jobs("job")[row], kind, i); !done[name] {
					t.Fatalf("a job completed without its task %s", name)
				}
			}
		}
		if sorts := o.texts(t, "jobs", "name")[row] == "sort"; sorts && jobs("shuffle_bytes")[row] < jobs("input_bytes")[row] {
			t.Fatalf("a sort of %g B fetched only %g B", jobs("input_bytes")[row], jobs("shuffle_bytes")[row])
		}
	}
}
