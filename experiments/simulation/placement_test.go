package simulation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"greensim/experiments/simulation"
	"greensim/schedulers"
)

// scan is placement as the paper describes it: ask every server, keep the best.
type scan struct {
	score        func(*schedulers.View, int) schedulers.Score // nil takes the first that fits
	tiesAtRandom bool
}

func (scan) Kind() (name, help string) { return "scan", "" }

func (s scan) Start(view *schedulers.View) schedulers.Scheduler {
	return func(task *schedulers.Task) schedulers.Choice {
		var best []int
		var top schedulers.Score
		for server := range view.Servers() {
			if !view.Fits(server, task) {
				continue
			}
			if s.score == nil {
				return schedulers.Reserve(server)
			}
			if score := s.score(view, server); best == nil || score.Beats(top) {
				best, top = []int{server}, score
			} else if score == top {
				best = append(best, server)
			}
		}
		var draw float64
		if s.tiesAtRandom {
			draw = view.Random().Float64()
		}
		if best == nil {
			return schedulers.Reject()
		}
		return schedulers.Reserve(best[int(draw*float64(len(best)))])
	}
}

func TestTheIndexChoosesAsAScanDoes(t *testing.T) {
	scans := map[string]scan{
		"heros": {schedulers.HEROS{Alpha: 110, Beta: 0.9, Gamma: 1.2}.Score, true},
		"dens":  {score: schedulers.DENS{}.Score},
		"green": {},
	}
	for _, variant := range [][]string{
		{"heros-small"},
		{"heros-small-published"},
		{"heros-small-hetero-published"},
		{"heros-small-hetero", "workload.load=1.2"},
		{"heros-small", "server_model.dvfs=false", "workload.load=0.9"},
		{"heros-small", "workload.memory=3GB"},
		{"heros-small", "topology.kind=dcell", "topology.servers=20"},
		{"heros-small", "faults=[{kind: random-failures, targets: servers, mttf: 20s, repair: 500ms}, {kind: outage, target: access-1, at: 1s, for: 1s}]"},
	} {
		for name, plain := range scans {
			t.Run(fmt.Sprint(name, variant), func(t *testing.T) {
				spec := specOf(t, variant[0], append([]string{"scheduler=" + name, "duration=5s", "workload.output=30kB"}, variant[1:]...)...)
				expectPlacedAlike(t, spec, plain)
			})
		}
	}
}

func TestTheIndexPlacesWideTasksAsAScanDoes(t *testing.T) {
	for _, variant := range [][]string{
		{"workload.cores=3"},
		{"workload.cores=uniform(1,4)", "workload.arrivals=constant"},
		{"workload.cores=uniform(1,4)", "workload.work=exponential(300000)", "server_model.governor=performance"},
		{"workload.cores=uniform(1,80)", "workload.work=1000000", "servers.commodity.cores=80", "topology.servers_per_rack=2"},
	} {
		for name, plain := range map[string]scan{"dens": {score: schedulers.DENS{}.Score}, "green": {}} {
			t.Run(fmt.Sprint(name, variant), func(t *testing.T) {
				words := []string{"scheduler=" + name, "duration=4s", "network.model=flow", "workload.load=0.8"}
				expectPlacedAlike(t, specOf(t, "heros-small", append(words, variant...)...), plain)
			})
		}
	}
}

func TestTheIndexPassesOverSleepingServersAsAScanDoes(t *testing.T) {
	const states = "servers.commodity.sleep={nap: {after: 0s, wake_time: 400ms}, off: {after: 500ms, wake_time: 1500ms}}"
	for _, variant := range [][]string{
		{"heros-small"},
		{"heros-small", "workload.work=uniform(100000,900000)", "workload.cores=uniform(1,2)"},
		{"heros-small", "workload.deadline=uniform(0.5s,3s)", "faults=[{kind: outage, target: access-0, at: 1s, for: 1s}]"},
		{"heros-small-hetero", "workload.load=0.7", "workload.work=exponential(300000)"},
	} {
		for name, plain := range map[string]scan{"dens": {score: schedulers.DENS{}.Score}, "green": {}} {
			t.Run(fmt.Sprint(name, variant), func(t *testing.T) {
				words := []string{"scheduler=" + name, "duration=10s", "network.model=flow", states}
				expectPlacedAlike(t, specOf(t, variant[0], append(words, variant[1:]...)...), plain)
			})
		}
	}
}

func expectPlacedAlike(t *testing.T, spec *simulation.Spec, plain schedulers.Policy) {
	t.Helper()
	indexed := runSpec(t, spec, "tasks").texts(t, "tasks", "server")
	spec.Scheduler = plain
	scanned := runSpec(t, spec, "tasks").texts(t, "tasks", "server")
	if len(indexed) < 200 || !slices.Equal(indexed, scanned) {
		t.Errorf("the index placed %d tasks and the scan %d, and not alike", len(indexed), len(scanned))
	}
}

func BenchmarkWideTasks(b *testing.B) {
	for _, servers := range []int{1000, 4000} {
		b.Run(fmt.Sprint(servers), func(b *testing.B) {
			spec := specOf(b, "heros-small", "duration=4s", "network.model=flow", "workload.load=0.6", "workload.cores=uniform(1,4)",
				"topology.kind=leaf-spine", fmt.Sprint("topology.servers=", servers))
			for b.Loop() {
				runSpec(b, spec)
			}
		})
	}
}

func TestEverySchedulerMeetsTheSameTasks(t *testing.T) {
	var first []float64
	for _, name := range []string{"heros", "dens", "green", "round-robin", "random"} {
		created := runSpec(t, specOf(t, "heros-small", "scheduler="+name, "duration=6s", "workload.output=1kB"), "tasks").numbers(t, "tasks", "created_s")
		if slices.Sort(created); first == nil {
			first = created
		}
		if len(created) < 1000 || !slices.Equal(created, first) {
			t.Errorf("%s met other tasks than heros", name)
		}
	}
}

type outOfRange struct{ scan }

func (outOfRange) Start(view *schedulers.View) schedulers.Scheduler {
	return func(*schedulers.Task) schedulers.Choice { return schedulers.Send(view.Servers()) }
}

func TestAChoiceOfNoServerFailsTheRun(t *testing.T) {
	spec := specOf(t, "heros-small")
	spec.Scheduler = outOfRange{}
	if _, err := planOf(t, spec).Run(t.Context(), 1, simulation.Outputs{}); err == nil || !strings.Contains(err.Error(), "server 144") {
		t.Errorf("got %v", err)
	}
}
