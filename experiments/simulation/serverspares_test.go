package simulation_test

import (
	"fmt"
	"strings"
	"testing"
)

const suspend = "servers.commodity.sleep.suspend={after: 1s, power: 5W, wake_time: 2s}"

func TestTasksThatCannotWaitFindSpares(t *testing.T) {
	trace := "workload.file=" + traceText(t, "arrival,work,deadline\n0,1,1000\n5,300000,1\n10,300000,1\n")
	for name, words := range map[string][]string{
		"fat-tree":       {"topology=fat-tree", "workload.rate=0.2", "duration=20s"},
		"bcube":          {"topology=bcube", "workload.rate=0.2", "duration=20s"},
		"a trace":        {"workload=trace", trace},
		"a second class": {"workload.classes={batch: {rate: 0.01, deadline: none}, web: {rate: 0.2}}", "duration=20s"},
		"their rack cut": {"workload.rate=0.2", "workload.arrivals=constant", "duration=20s", "faults={kind: outage, target: access-2, at: 2s}"},
	} {
		t.Run(name, func(t *testing.T) {
			spec := specOf(t, "heros-small", append(words, suspend)...)
			o := runSpec(t, spec)
			expect(t, "tasks unfinished", o.metric["tasks_unfinished"], 0, 0)
			if notes := fmt.Sprint(planOf(t, spec).Notes()); !strings.Contains(notes, "10% of the servers are kept awake") {
				t.Errorf("the notes are %s", notes)
			}
			if o = runSpec(t, specOf(t, "heros-small", append(words, suspend, "server_model.spare=0")...)); o.metric["tasks_rejected"] == 0 {
				t.Error("no task was rejected without spares")
			}
		})
	}
}

func TestTasksThatCanWaitGetNoSpares(t *testing.T) {
	o := runSpec(t, specOf(t, "heros-small", suspend, "workload.deadline=3s", "workload.rate=1e-6", "duration=20s"), "series")
	awake := o.numbers(t, "series", "servers_awake")
	expect(t, "servers awake at the end", awake[len(awake)-1], 0, 0)
}

// A task computes for 0.3 s of its 1.2 s, and its input and any switches take the rest.
func TestTheInputAndTheSwitchesCountAgainstAWakeUp(t *testing.T) {
	for wake, words := range map[string][]string{
		"900ms": nil,
		"850ms": {"workload.input=10MB"},
		"800ms": {"network.switch_sleep={kind: when-idle, after: 100ms, wake_time: 50ms}"},
	} {
		o := runSpec(t, specOf(t, "heros-small", append(words, "workload.rate=1", "duration=10s", "servers.commodity.sleep.s.wake_time="+wake)...))
		if o.metric["tasks_completed"] == 0 || o.metric["tasks_rejected"] > 0 {
			t.Errorf("with a wake time of %s, %v tasks are rejected and %v complete", wake, o.metric["tasks_rejected"], o.metric["tasks_completed"])
		}
	}
}

func TestSwitchesThatTasksCannotWaitForAreNoted(t *testing.T) {
	for wake, tooSlow := range map[string]bool{"290ms": false, "310ms": true} {
		spec := specOf(t, "heros-small", "workload.rate=0.1", "workload.arrivals=constant", "duration=30s", "network.switch_sleep={kind: when-idle, wake_time: "+wake+"}",
			"servers.commodity.sleep.s.wake_time=1ms")
		if notes := fmt.Sprint(planOf(t, spec).Notes()); strings.Contains(notes, "kept awake") {
			t.Errorf("a wake-up that decides nothing has spares: %s", notes)
		}
		noted, rejected := strings.Contains(fmt.Sprint(planOf(t, spec).Notes()), "take longer to wake"), runSpec(t, spec).metric["tasks_rejected"] > 0
		if noted != tooSlow || rejected != tooSlow {
			t.Errorf("with a wake time of %s: noted %v, and tasks rejected %v", wake, noted, rejected)
		}
	}
}
