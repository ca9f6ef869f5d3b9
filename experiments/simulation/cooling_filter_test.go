package simulation_test

import (
	"fmt"
	"testing"

	"greensim/energy/heat"
	"greensim/schedulers"
)

// With a period of 0 the room records every state, by a solver of its own.
func TestThermalFilterHoldsTheRedline(t *testing.T) {
	for _, inner := range []string{"heros", "green", "round-robin", "random", "coolest-inlet"} {
		for _, dvfs := range []string{"true", "false"} {
			hot := []string{"workload.load=0.6", "duration=4s", "room.period=0s", "room.redline=23", "server_model.dvfs=" + dvfs}
			bare := runSpec(t, cooled(t, append(hot, "scheduler="+inner)...))
			o := runSpec(t, cooled(t, append(hot, "scheduler={kind: thermal-filter, neighbours: all, scheduler: "+inner+"}")...))
			if peak := o.metric["inlet_peak_c"]; bare.metric["inlet_peak_c"] <= 23 || peak >= 23 || peak < 22.8 {
				t.Errorf("%s with dvfs %s peaks at %v °C, and at %v °C with the filter", inner, dvfs, bare.metric["inlet_peak_c"], peak)
			}
		}
	}
}

func TestThermalFilterChangesNothingInACoolRoom(t *testing.T) {
	bare, filtered := runSpec(t, cooled(t, "room.redline=50")), runSpec(t, cooled(t, "room.redline=50", "scheduler=thermal-filter"))
	if fmt.Sprint(bare.metric) != fmt.Sprint(filtered.metric) {
		t.Errorf("got %v, want %v", filtered.metric, bare.metric)
	}
}

func TestARedlineThatNothingMeetsIsRefused(t *testing.T) {
	expectRefusal(t, cooled(t, "scheduler=thermal-filter", "room.redline=20.01"), "no server can take a task under the redline of 20.01 °C")
	expectRefusal(t, cooled(t, "scheduler={kind: thermal-filter, supply: 30}", "cooling=redline"), "with supply air at 30 °C")
}

// A server warms its own inlet by 0.01 K/W, so 21.6 °C allows it two busy cores of four.
func TestThermalFilterRejectsOnlyTheTasksThatAreTooHot(t *testing.T) {
	o := runSpec(t, listSpec(t, taskList{batchJob(0, 1, 4), batchJob(5, 1, 2)}, serversInARack(1, "scheduler=thermal-filter", "cooling=fixed",
		"room.redline=21.6", "room.recirculation=matrix", "room.recirculation.file="+matrixFile(t, "0.01\n"))...))
	expectMetrics(t, o, 0, map[string]float64{"tasks_rejected": 1, "tasks_completed": 1})
}

// Server 0 is cool even when full, and server 1 too hot for any task.
func TestATaskThatWaitsDoesNotSlipPastTheThermalFilter(t *testing.T) {
	o := runSpec(t, listSpec(t, taskList{batchJob(0, 5, 4), batchJob(1, 1, 1)}, serversInARack(2, "scheduler={kind: thermal-filter, scheduler: round-robin}",
		"cooling=fixed", "room.recirculation=matrix", "room.recirculation.file="+matrixFile(t, "0.01 0\n0 0.1\n"))...))
	expectMetrics(t, o, 0, map[string]float64{"over_redline_share": 0, "tasks_queued": 1, "tasks_completed": 2})
}

func TestThermalFilterQueuesWideTasksUnderTheRedline(t *testing.T) {
	o := runSpec(t, cooled(t, "workload.deadline=none", "workload.cores=12", "workload.spans=true", "workload.work=6e6", "workload.load=0.5", "workload.until=5s",
		"duration=30s", "room.period=0s", "room.redline=21.5", "scheduler={kind: thermal-filter, neighbours: all, scheduler: green}"))
	if o.metric["inlet_peak_c"] >= 21.5 || o.metric["tasks_completed"] < 10 || o.metric["tasks_unfinished"] > 0 {
		t.Errorf("got %v", o.metric)
	}
}

// coolScan is green behind the filter, with every server projected for every task.
type coolScan struct{ scan }

func (coolScan) Start(view *schedulers.View) schedulers.Scheduler {
	projection, changes := view.Room().Project(heat.Guard{}), view.Watch()
	return func(task *schedulers.Task) schedulers.Choice {
		changed, _ := changes.Take()
		for _, server := range changed {
			projection.Commit(server, view.CommittedPower(server, nil))
		}
		for server := range view.Servers() {
			if projection.Admits(server, view.CommittedPower(server, task)) && view.Fits(server, task) {
				return schedulers.Reserve(server)
			}
		}
		return schedulers.Reject()
	}
}

func TestThermalFilterChoosesAsAScanDoes(t *testing.T) {
	for _, variant := range [][]string{
		{"workload.load=0.6"},
		{"workload.load=0.7", "workload.work=exponential(300000)", "server_model.governor=performance"},
		{"workload.load=0.7", "workload.work=exponential(300000)", "server_model.governor=ondemand"},
		{"workload.deadline=none", "workload.cores=uniform(1,4)", "workload.work=exponential(300000)"},
		{"workload.output=null", "workload.classes={batch: {load: 0.2, deadline: none, cores: 2}, web: {load: 0.3}}"},
	} {
		t.Run(fmt.Sprint(variant), func(t *testing.T) {
			spec := cooled(t, append(variant, "duration=20s", "room.redline=23", "scheduler={kind: thermal-filter, scheduler: green}")...)
			expectPlacedAlike(t, spec, coolScan{})
		})
	}
}

func BenchmarkThermalFilter(b *testing.B) {
	for _, servers := range []int{2000, 8000} {
		b.Run(fmt.Sprint(servers), func(b *testing.B) {
			spec := cooled(b, "duration=3s", "workload.load=0.7", "room.redline=23", "scheduler=thermal-filter",
				fmt.Sprintf("topology={kind: leaf-spine, leaves: %d, servers_per_leaf: 40}", servers/40))
			for b.Loop() {
				runSpec(b, spec)
			}
		})
	}
}
