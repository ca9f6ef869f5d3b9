package traffic_test

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"greensim/devices"
	"greensim/internal/scratch"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic"
)

// replayText reads a trace for a data centre of 64 cores.
func replayText(t *testing.T, kind, text string, words ...string) (*traffic.Trace, []devices.Task, error) {
	t.Helper()
	path := scratch.Save(t, "trace", text)
	return replayFile(t, kind, path, words...)
}

func replayFile(t *testing.T, kind, path string, words ...string) (*traffic.Trace, []devices.Task, error) {
	t.Helper()
	w, err := param.DecodeKind[traffic.Replayed](traffic.Kinds(), kind, append(words, "file="+path)...)
	if err != nil {
		t.Fatal(err)
	}
	trace, problems := w.Read(func(task *devices.Task) bool { return task.Cores <= 64 })
	if problems != nil {
		return nil, nil, problems[0]
	}
	source := w.Tasks(&traffic.Site{Trace: trace}, sim.Seed(1).Stream("workload"))
	tasks := drain(source)
	if err := source.(io.Closer).Close(); err != nil {
		t.Fatal(err)
	}
	return trace, tasks, nil
}

const cleanTrace = "arrival,work,cores,deadline,memory,class\n0,2000200,2,3,1000000,web\n1.5,1000100,1,,0,batch\n"

func TestSpellingsOfATrace(t *testing.T) {
	want := []devices.Task{
		{Work: 2000200, Cores: 2, Spans: true, Memory: 1e6, Deadline: sim.Seconds(3)},
		{Work: 1000100, Cores: 1, Spans: true, Class: 1, Created: sim.Seconds(1.5), Deadline: sim.Never()},
	}
	for _, text := range []string{
		cleanTrace,
		"job,arrival,work,cores,deadline,memory,class\na,0,2000200,2,3,1000000,web\nb,1.5,1000100,1,,0,batch\nTotal,1.5,3000300,3,3,1000000,\n",
		"My trace\n\nClass;SubmitTime [ms];Length (MI);CPUs;Deadline (min);RAM in MB\r\nWeb;0;2.000.200;2;0,05;1\r\nBATCH;1500;1.000.100;;NA;\r\n",
		"timestamp,duration,procs,due,mem,class\n2024-05-01T12:00:00Z,1s,2,2024-05-01 14:00:03+02:00,1 MB,web\n2024-05-01T12:00:01.5Z,00:00:01,1,,0,batch\n",
		"Run times in hours\narrival (UTC-5),run time (s),cores,due,memory (kbit),class\n2024-05-01 07:00,1,2,2024-05-01 07:00:03,8000,web\n2024-05-01T12:00:01.5Z,1,1,,0,batch\n",
		"id\tarrival_us\truntime_s\tvcpus\tdue_us\tmemory_kb\tclass\tstart\n7\t1700000000000000\t1\t2\t1700000003000000\t1000\tweb\tx\n8\t1700000001500000\t1\t1\tnone\t0\tbatch\tx\n",
	} {
		trace, got, err := replayText(t, "trace", text)
		if err != nil || !slices.Equal(got, want) || !slices.Equal(trace.Classes, []string{"web", "batch"}) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestEveryRowIsRunOrSkipped(t *testing.T) {
	trace, tasks, err := replayText(t, "trace", "arrival,work,cores,due,note\n9,1,1,,\n,1,1,,\n1,,1,,\n1,-1,1,,\n-1,1,1,,\n5,1,1,4,\n1,1,65,,\n2,0,1,,\n")
	if err != nil || trace.Rows != 8 || len(tasks) != 2 || tasks[0].Created != sim.Seconds(2) {
		t.Fatalf("got %+v, %v", tasks, err)
	}
	notes := fmt.Sprint(trace.Notes(), trace.Reading)
	for _, want := range []string{
		"1 skipped because the arrival is blank (first on line 3)", "1 skipped because the work or run time is blank",
		"2 skipped because a value is negative", "1 skipped because the deadline is not after", "1 skipped because the data centre",
		"1 are earlier", `not read: ["note"]`, `"arrival" in seconds`,
	} {
		if !strings.Contains(notes, want) {
			t.Errorf("%s lacks %s", notes, want)
		}
	}
}

func TestKeysStandInForColumns(t *testing.T) {
	_, got, err := replayText(t, "trace", "time\n4\n", "work=7", "deadline=1s", "output=2kB", "stretch=0.5", "spans=false")
	want := devices.Task{Work: 7, Cores: 1, Output: 2000, Created: sim.Seconds(2), Deadline: sim.Seconds(3)}
	if err != nil || got[0] != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAJobIsWorkAtTheReferenceSpeed(t *testing.T) {
	_, got, err := replayText(t, "swf", "1 5 0 10 8 -1 2 -1 -1 -1 1 1 1 1 1 1 -1 -1\n", "reference_speed=100")
	want := devices.Task{Work: 8000, Cores: 8, Spans: true, Memory: 16384, Created: sim.Seconds(5), Deadline: sim.Never()}
	if err != nil || got[0] != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDoubtfulTracesAreRefused(t *testing.T) {
	for _, c := range [][]string{
		{"work\n1\n", "column arrival"},
		{"arrival\n1\n", "no column work or run_time"},
		{"arrival,work\n", "no rows"},
		{"arrival,work\n1,x\n", `line 2: work: "x" is not a number`},
		{"arrival,work\n1700000000000,1\n", "put its unit in the heading"},
		{"arrival,work\n45365.42,1\n45366.6,1\n", "a spreadsheet's dates"},
		{"arrival,work\n20240301,1\n20240313,1\n", "dates with no dashes"},
		{"arrival,work\n2024030110,1\n2024031314,1\n", "dates with no dashes"},
		{"arrival,work\n24-03-13 10:00,1\n", "year first or last"},
		{"Saved 1/25/2024\narrival,work\n11/03/2024,1\n", "day or its month first"},
		{"arrival,run time (\xb5s)\n1,1\n", "unknown or in doubt"},
		{"arrival,work,cpu (%)\n1,1,50\n", "unknown or in doubt"},
		{"arrival,work\n01/02/2024,1\n", "day or its month first"},
		{"arrival,work\n2024-01-01,1\n5,1\n", "mixes dates and numbers"},
		{"arrival,work,memory\n1,1,0.5\n", "not a whole number of bytes"},
		{"arrival,work,cores\n1,1,0.5\n", "not a whole number"},
		{"arrival,work,memory (pages)\n1,1,1\n", "unknown or in doubt"},
		{"arrival,work,input (Mb)\n1,1,1\n", "unknown or in doubt"},
		{"arrival,work,input (kb)\n1,1,1\n", "unknown or in doubt"},
		{"All times in minutes\narrival,work\n1,1\n", `the title gives the unit "minutes"`},
		{"arrival (UTC),work\n45365.42,1\n45366.6,1\n", "a spreadsheet's dates"},
		{"arrival (CET),work\n2024-01-01 10:00,1\n", "leaves the zone"},
		{"Times are in EST\narrival,work\n2024-01-01 10:00,1\n", "leaves the zone"},
		{"arrival,work,deadline\n0,1,2\n10,1,12\n", "name it due"},
		{cleanTrace, "leave out workload.deadline", "deadline=1s"},
		{cleanTrace, "leave out workload.reference_speed", "reference_speed=1"},
	} {
		if _, _, err := replayText(t, "trace", c[0], c[2:]...); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%q gives %v, want %s", c[0], err, c[1])
		}
	}
}

func FuzzTaskTrace(f *testing.F) {
	f.Add(cleanTrace)
	f.Add("time;duration;due;input\n2024-05-01 12:00;1,5;2024-05-02;3kB\n")
	rewrite := scratch.File(f, filepath.Join(f.TempDir(), "input"))
	f.Fuzz(func(t *testing.T, text string) {
		trace, tasks, err := replayFile(t, "trace", rewrite(text))
		if err == nil && int64(len(tasks)) != trace.Kept {
			t.Fatalf("%d tasks of %d", len(tasks), trace.Kept)
		}
		var before sim.Time
		for _, task := range tasks {
			if !(task.Work >= 0) || math.IsInf(task.Work, 0) || task.Created.Before(before) || !task.Deadline.After(task.Created) ||
				min(task.Input, task.Memory) < 0 || task.Class >= max(1, len(trace.Classes)) {
				t.Fatalf("%+v", task)
			}
			before = task.Created
		}
	})
}
