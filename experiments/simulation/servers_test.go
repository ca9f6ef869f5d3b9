package simulation_test

import (
	"fmt"
	"strings"
	"testing"
)

// serversInARack is a rack of servers on the flow model.
func serversInARack(servers int, more ...string) []string {
	return append([]string{"topology.racks_per_pod=1", fmt.Sprint("topology.servers_per_rack=", servers), "network.model=flow"}, more...)
}

func expectServersRefused(t *testing.T, want string, words ...string) {
	t.Helper()
	expectRefusal(t, specOf(t, "heros-small", words...), want)
}

func TestTwo203WattServersFor3SecondsUse1218Joules(t *testing.T) {
	o := runSpec(t, specOf(t, "heros-small", serversInARack(2, "duration=3s", "servers.commodity.cores=1", "servers.commodity.max_power=203W",
		"workload.deadline=none", "workload.work=1e9", "workload.rate=1e9", "workload.until=2ns", "workload.arrivals=constant", "workload.input=0B",
		"topology.link_delay=0s")...))
	expect(t, "tasks still running", o.metric["tasks_unfinished"], 2, 0)
	expect(t, "energy", o.joules("server"), 1218, 1e-3) // less the microsecond in which their requests arrive
}

// Four tasks of 1 s come 10 s apart. The first finds the server awake.
func TestThreeSleepCyclesByHand(t *testing.T) {
	for _, model := range []string{"packet", "flow"} {
		run := func(more ...string) outcome {
			return runSpec(t, specOf(t, "heros-small", serversInARack(1, append(more, "network.model="+model, "duration=40s", "workload.rate=0.1",
				"workload.arrivals=constant", "workload.deadline=none", "workload.work=1000100")...)...), "tasks")
		}
		o := run("servers.commodity.sleep.suspend={after: 1s, power: 5W, wake_time: 2s, wake_energy: 500J}")
		response, started, computed := o.numbers(t, "tasks", "response_s"), o.numbers(t, "tasks", "started_s"), o.numbers(t, "tasks", "computed_s")
		expect(t, "tasks", float64(len(response)), 4, 0)
		for i := range response {
			expect(t, "the delay", response[i]-response[0], 2*float64(min(i, 1)), 1e-9)
			expect(t, "the work, before and after a sleep", computed[i]-started[i], 1, 1e-9)
		}
		expect(t, "wake-ups", o.metric["server_wakeups"], 3, 0)
		expect(t, "their energy", o.joules("server_wake"), 1500, 1e-9)
		awake := 4 * (response[0] + 1)
		expect(t, "energy", o.joules("server"), 100.5*awake+4*100.5/4+1500+5*(40-awake-3*2), 1e-6)

		o = run("servers.commodity.sleep.suspend.wake_time=2s", "server_model.dns=false")
		expect(t, "energy without DNS", o.joules("server"), 100.5*40+100.5, 1e-6)
	}
}

func TestAdmissionAllowsForWaking(t *testing.T) {
	run := func(wake string) outcome {
		return runSpec(t, specOf(t, "heros-small", serversInARack(1, "duration=40s", "workload.rate=0.1", "workload.arrivals=constant",
			"server_model.spare=0", "servers.commodity.sleep.off={after: 1s, wake_time: "+wake+"}")...))
	}
	// The work takes 0.3 s of the 1.2 s at top speed.
	if o := run("890ms"); o.metric["tasks_completed"] != 4 {
		t.Errorf("with time to wake: %v", o.metric)
	}
	if o := run("910ms"); o.metric["tasks_rejected"] != 3 || o.metric["tasks_failed"] != 0 || o.metric["server_wakeups"] != 0 {
		t.Errorf("without: %v", o.metric)
	}
}

func TestOneKeyChangesThePowerModel(t *testing.T) {
	for key, watts := range map[string]float64{
		"curve=concave": 100.5 * 1.5,
		"power={kind: table, points: [40W, 80W, 100W]}": 60,
		"power=components": 100 + 90.0/4 + 10.0/2,
	} {
		o := runSpec(t, specOf(t, "heros-small", serversInARack(1, "duration=1000s", "workload.rate=1e-6", "workload.arrivals=constant",
			"workload.deadline=none", "workload.work=1e12", "workload.memory=8GB", "servers.commodity."+key)...))
		expect(t, key, o.joules("server")/1000, watts, 1e-4)
	}
}

func TestNetworkPortsAreBilledByTheByte(t *testing.T) {
	joules := func(most string) float64 {
		return runSpec(t, specOf(t, "heros-small", oneTask("servers.commodity.power={kind: components, nic: {max: "+most+"}}")...)).joules("server")
	}
	const wire = 8740 + 256680 + (6+167)*40 // both ways, acknowledgements included
	expect(t, "the cost of 100 W more", joules("104W")-joules("4W"), 100*wire*8/2e9, 1e-9)
}

func TestWhatTheServerModelCannotDoIsRefused(t *testing.T) {
	const slow = "servers.commodity.sleep.off.wake_time=1ms"
	expectServersRefused(t, "flows start at set times", slow, "workload=flows")
	expectServersRefused(t, "no server enters a sleep state", "server_model.spare=10%")
	expectServersRefused(t, "only tasks run under a governor", "server_model.governor=powersave", "workload=flows")
	expectServersRefused(t, "shared_timer", "server_model.governor=ondemand", "server_model.shared_timer=true")
	expectServersRefused(t, "the work 1.5 s on a core", "server_model.governor={kind: powersave, lowest: 20%}")
	expectServersRefused(t, "needs 5 cores and a server has 4", "workload.cores=5")
}

func TestASharedTimerWithNoTasksIsNoted(t *testing.T) {
	if notes := planOf(t, specOf(t, "heros-small-published", "workload=flows")).Notes(); !strings.Contains(fmt.Sprint(notes), "shared_timer") {
		t.Errorf("got %v", notes)
	}
}
