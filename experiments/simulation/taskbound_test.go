package simulation_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func (o outcome) bound() float64 { return o.metric["server_energy_bound_kwh"] * 3.6e6 }

func TestTheBoundByHand(t *testing.T) {
	const commodity, hpc, micro = 4000400.0 / 201, 12001200.0 / 301, 600060.0 / 6 // MIPS per watt
	base := []string{"duration=10s", "workload.output=1kB", "scheduler=best-per-watt"}

	// Micro cores are too slow, and the 12 HPC servers could do it all.
	o := runSpec(t, specOf(t, "heros-small-hetero", base...))
	expect(t, "the bound", o.bound(), o.metric["tasks_completed"]*3e5/hpc, 1e-6)
	expect(t, "the ratio", o.metric["server_energy_over_bound"], o.joules("server")/o.bound(), 1e-12)

	// They could not do this much in the 8 s after the warmup.
	o = runSpec(t, specOf(t, "heros-small-hetero", append(base, "workload.load=0.8", "warmup=2s")...))
	onHPC, tasks := 12*12001200*8.0, o.joules("total")/o.metric["energy_per_task_j"]
	expect(t, "the bound", o.bound(), onHPC/hpc+(tasks*3e5-onHPC)/commodity, 1e-6)

	// With smaller tasks the micro servers come first.
	o = runSpec(t, specOf(t, "heros-small-hetero", append(base, "workload.work=150000")...))
	onMicro := 84 * 600060 * 10.0
	expect(t, "the bound", o.bound(), onMicro/micro+(o.metric["tasks_completed"]*1.5e5-onMicro)/hpc, 1e-6)
}

func TestNoRunBeatsTheBound(t *testing.T) {
	mixes := taskMixes()
	rapid.Check(t, func(t *rapid.T) {
		pick := func(key string, values ...string) string { return key + "=" + rapid.SampledFrom(values).Draw(t, key) }
		mix := mixes[rapid.SampledFrom([]string{"alike", "mixed", "no deadline", "asleep", "faults"}).Draw(t, "mix")]
		words := slices.Concat(fewServers(), mix, []string{
			pick("scheduler", "pack", "best-per-watt", "least-loaded", "random"), pick("warmup", "0s", "1s"), pick("workload.load", "0.05", "0.5", "1.5"),
			pick("server_model.governor", "deadline", "performance", "ondemand", "powersave"), "topology.uplink_rate=1Gbps", "network.model=flow",
		})
		// With no idle power a linear server wastes nothing, so the bound is tight.
		for _, name := range []string{"commodity", "hpc", "micro"} {
			words = append(words, pick("servers."+name+".curve", "linear", "concave", "convex", "cubic"), pick("servers."+name+".idle_power", "0W", "2W"))
		}
		if o := runSpec(t, specOf(t, "heros-small-hetero", words...)); !(o.bound() <= o.joules("server")*(1+1e-9)) {
			t.Fatalf("the bound is %v J, but the servers used %v J", o.bound(), o.joules("server"))
		}
	})
}

func TestTheBoundIsReachedWithNoIdlePower(t *testing.T) {
	o := runSpec(t, specOf(t, "heros-small", "duration=4s", "workload.output=1kB", "servers.commodity.idle_power=0W"))
	expect(t, "the ratio", o.metric["server_energy_over_bound"], 1, 1e-9)
}
