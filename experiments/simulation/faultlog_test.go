package simulation_test

import "testing"

func TestFailuresAreListedAndCounted(t *testing.T) {
	o := runSpec(t, specOf(t, "heros-small", "duration=5s", "warmup=1.5s", "workload.rate=1", `faults=[
		{kind: outage, target: core-0, at: 1s},
		{kind: outage, target: server-1, at: 1s, for: 0.5s},
		{kind: outage, target: "access-1:aggregation-0", at: 2s, for: 2s},
		{kind: outage, target: server-7, at: 2.5s, for: 0.5s}]`), "faults")
	const want = "target,kind,failed_s,repaired_s\nserver-1,server,1,1.5\nserver-7,server,2.5,3\naccess-1:aggregation-0,cable,2,4\ncore-0,switch,1,\n"
	if got := o.files["faults.csv"].String(); got != want {
		t.Errorf("got\n%s", got)
	}
	expect(t, "failures that outlast the warmup", o.metric["failures"], 3, 0)
}

func TestAnUnknownNodeListsTheNames(t *testing.T) {
	expectServersRefused(t, "it has server-0 to server-143, core-0, aggregation-0 to aggregation-1, access-0 to access-2",
		"faults={kind: outage, target: switch-3, at: 1s}")
}
