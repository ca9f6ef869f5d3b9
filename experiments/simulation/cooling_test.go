package simulation_test

import (
	"fmt"
	"strings"
	"testing"

	"greensim/experiments/simulation"
	"greensim/internal/scratch"
	"greensim/sim"
)

// cooled is two racks of eight servers for 10 s.
func cooled(t fataler, words ...string) *simulation.Spec {
	return specOf(t, "heros-small", append([]string{
		"topology.racks_per_pod=2", "topology.servers_per_rack=8", "network.model=flow", "network.transport=null",
		"duration=10s", "workload.output=1kB", "cooling=fixed",
	}, words...)...)
}

// Each idle server draws 100.5 W, warms its air by 6 K, and takes in a quarter
// of its own exhaust: its inlet is 6 · 0.25 / 0.75 = 2 K above the supply.
func TestCoolingByHand(t *testing.T) {
	idle := []string{"workload.load=0", "server_model.dns=false", "warmup=4s", "room.redline=17",
		"room.recirculation={kind: layout, bottom: 25%, top: 25%, reach: 0, next_rack: 0%}"}
	for cooling, c := range map[string]struct{ supply, cop, over float64 }{"fixed": {20, 3.194, 1}, "redline": {15, 2, 0}} {
		o := runSpec(t, cooled(t, append(idle, "cooling="+cooling)...), "temperatures")
		expect(t, "server energy", o.joules("server"), 16*100.5*6, 1e-6)
		expect(t, "total energy", o.joules("total"), o.joules("server")+o.joules("switch"), 1e-6)
		expect(t, "cooling energy", o.joules("cooling"), o.joules("total")/c.cop, 1e-3)
		expect(t, "facility energy", o.joules("facility"), o.joules("total")*(1+1/c.cop), 1e-3)
		for name, want := range map[string]float64{
			"pue": 1 + 1/c.cop, "supply_mean_c": c.supply, "inlet_peak_c": c.supply + 2, "inlet_mean_c": c.supply + 2, "over_redline_share": c.over,
		} {
			expect(t, name, o.metric[name], want, 1e-6)
		}
		for name, want := range map[string]float64{"rack": 1, "height": 3, "outlet_mean_c": c.supply + 8, "recirculated_share": 1.0 / 3} {
			expect(t, name, o.numbers(t, "temperatures", name)[11], want, 1e-6)
		}
	}
}

func TestCoolingOnlyAddsResultsAndIgnoresTheSeries(t *testing.T) {
	spec := cooled(t, "cooling=redline", "warmup=2500ms")
	plain := runSpec(t, spec)
	for name, want := range runSpec(t, cooled(t, "cooling=none", "warmup=2500ms")).metric {
		if got := plain.metric[name]; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s is %v with cooling and %v without", name, got, want)
		}
	}
	for _, interval := range []float64{0.025, 2.5} {
		o := runWith(t, spec, 1, simulation.Outputs{Tables: []string{"series"}, Interval: sim.Seconds(interval)})
		if fmt.Sprint(o.metric) != fmt.Sprint(plain.metric) {
			t.Errorf("a series every %v s changes the results from %v to %v", interval, plain.metric, o.metric)
		}
		var joules float64
		for _, watts := range o.numbers(t, "series", "cooling_power_w")[int(2.5/interval):] {
			joules += watts * interval
		}
		expect(t, "the series' cooling energy", joules, plain.joules("cooling"), 1e-3)
	}
}

func TestWarmupIsLeftOutOfTheTemperatures(t *testing.T) {
	if all := runSpec(t, cooled(t, "workload.until=3s")); all.metric["inlet_peak_c"] < 21 {
		t.Fatalf("the work warms no inlet: %v", all.metric)
	}
	expect(t, "the peak once the work is over", runSpec(t, cooled(t, "workload.until=3s", "warmup=5s")).metric["inlet_peak_c"], 20, 1e-6)
}

func TestCoolingOnOtherFabricsAndWorkloads(t *testing.T) {
	for _, fabric := range []string{"{kind: fat-tree, k: 4}", "bcube", "dcell", "jellyfish", "leaf-spine"} {
		o := runSpec(t, specOf(t, "heros-small", "cooling=fixed", "topology="+fabric, "network=null", "workload=flows", "duration=20ms"))
		expect(t, fabric+" PUE", o.metric["pue"], 1+1/3.194, 1e-12)
		if o.metric["inlet_mean_c"] <= 20 {
			t.Errorf("on %s the flows warm no inlet", fabric)
		}
	}
}

func matrixFile(t *testing.T, text string) string { return scratch.Save(t, "matrix.txt", text) }

// Server 1 has the coolest inlet, and server 2 heats the others least.
func TestThermalPlacement(t *testing.T) {
	path := matrixFile(t, "0.01 0.01 0.001\n0 0 0.001\n0.01 0.01 0.001\n")
	for scheduler, chosen := range map[string]int{"coolest-inlet": 1, "least-recirculation": 2} {
		o := runSpec(t, cooled(t, "topology.racks_per_pod=1", "topology.servers_per_rack=3", "server_model.dns=false", "workload.load=0.05",
			"room.recirculation=matrix", "room.recirculation.file="+path, "scheduler="+scheduler), "servers")
		if done := o.numbers(t, "servers", "tasks_completed"); done[chosen] == 0 || done[chosen] != o.metric["tasks_submitted"] {
			t.Errorf("%s completes %v", scheduler, done)
		}
	}
}

func TestCoolestInletFollowsTheTemperatures(t *testing.T) {
	o := runSpec(t, cooled(t, "topology.racks_per_pod=1", "topology.servers_per_rack=2", "workload.load=0.1", "room.period=0s",
		"room.recirculation=matrix", "room.recirculation.file="+matrixFile(t, "0.01 0\n0 0.01\n"), "scheduler=coolest-inlet"), "servers")
	if done := o.numbers(t, "servers", "tasks_completed"); 2*min(done[0], done[1]) <= max(done[0], done[1]) {
		t.Errorf("two servers that heat only themselves complete %v", done)
	}
}

func expectRefusal(t *testing.T, spec *simulation.Spec, reason string) {
	t.Helper()
	if _, problems := simulation.Prepare(spec); !strings.Contains(fmt.Sprint(problems), reason) {
		t.Errorf("got %v, want %q", problems, reason)
	}
}

func TestCoolingIsRefusedWithTheReason(t *testing.T) {
	matrix := matrixFile(t, "0 0 0\n0 0 0\n0 0 0\n")
	for _, c := range [][]string{
		{"needs temperatures", "cooling=none", "scheduler=coolest-inlet"},
		{"needs temperatures", "cooling=none", "scheduler=least-recirculation"},
		{"needs temperatures", "cooling=none", "scheduler=thermal-filter"},
		{"no effect while cooling is none", "cooling=none", "room.redline=30"},
		{"cannot hold inlets under 4 °C", "cooling=redline", "room.redline=4"},
		{"the airflow, which is in m³/s", "room.airflow=0.0001"},
		{"the fabric has 16", "room.recirculation=matrix", "room.recirculation.file=" + matrix},
	} {
		_, problems := simulation.Prepare(cooled(t, c[1:]...))
		if !strings.Contains(fmt.Sprint(problems), c[0]) {
			t.Errorf("%v gives %v, want %q", c[1:], problems, c[0])
		}
	}
}

// BenchmarkCooling shows what cooling adds to heros-full.
func BenchmarkCooling(b *testing.B) {
	for _, cooling := range []string{"none", "redline"} {
		b.Run(cooling, func(b *testing.B) {
			spec := specOf(b, "heros-full", "cooling="+cooling)
			for b.Loop() {
				runSpec(b, spec)
			}
		})
	}
}
