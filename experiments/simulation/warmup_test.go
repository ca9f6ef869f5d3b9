package simulation_test

import "testing"

// One core of 100 W runs two tasks of 10 s in turn, so each takes 1,000 J.
func TestAWarmupLeavesTheEnergyOfATaskAsItIs(t *testing.T) {
	for _, warmup := range []string{"0s", "4s", "10s", "17s"} {
		o := runSpec(t, listSpec(t, taskList{batchJob(0, 10, 1), batchJob(1, 10, 1)}, serversInARack(1, "warmup="+warmup, "topology.link_delay=0s",
			"servers.commodity={share: 100%, cores: 1, idle_power: 50W, max_power: 100W}")...))
		expect(t, "server joules a task after "+warmup, o.metric["energy_per_task_j"]*o.joules("server")/o.joules("total"), 1000, 0.01)
		expect(t, "the ratio to the bound after "+warmup, o.metric["server_energy_over_bound"], 1, 1e-5)
	}
}

// A map holds its slot for 11 s, and the second job comes after the first has ended.
func TestAJobFromTheWarmupCountsForWhatWasLeft(t *testing.T) {
	for warmup, jobs := range map[string]float64{"0s": 2, "2.75s": 1.75, "11.5s": 1} {
		o := runSpec(t, plainCluster(t, 1, 1, "warmup="+warmup, "workload.jobs=[{profile: scan, input: 100MB}, {profile: scan, input: 100MB, at: 12s}]"))
		expect(t, "jobs after "+warmup, o.joules("total")/o.metric["energy_per_job_j"], jobs, 1e-9)
	}
}
