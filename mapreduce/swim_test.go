package mapreduce_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"greensim/internal/scratch"
	"greensim/mapreduce"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic"
)

type timedJob struct {
	at sim.Time
	mapreduce.JobSpec
}

func readSWIM(t testing.TB, path string, words ...string) (jobs []timedJob, problems []param.Problem) {
	t.Helper()
	workload, err := param.DecodeKind[mapreduce.Workload](mapreduce.Kinds(), "swim", append(words, "file="+path)...)
	must(t, err)
	plan, problems := workload.Plan(&traffic.Site{Duration: sim.Never()})
	if problems != nil {
		return nil, problems
	}
	source, err := plan.Open(nil)
	must(t, err)
	for {
		var job mapreduce.JobSpec
		at, ok := source.Next(&job)
		if !ok {
			must(t, source.Close())
			return jobs, nil
		}
		jobs = append(jobs, timedJob{at, job})
	}
}

func TestPublicTracesLoad(t *testing.T) {
	type counts struct{ jobs, last, noInput, noShuffle, shuffle int64 }
	for name, want := range map[string]counts{
		"FB-2009_samples_24_times_1hr_0.tsv":                {5894, 86404, 86, 4448, 22216712306762},
		"FB-2009_samples_24_times_1hr_0_first50jobs.tsv":    {50, 2826, 2, 18, 19133284339},
		"FB-2010_samples_24_times_1hr_withInputPaths_0.tsv": {3000, 8205, 202, 1284, 22696542880895},
	} {
		path := "../../shared/data/swim/" + name
		if _, err := os.Stat(path); err != nil {
			t.Skip(err)
		}
		jobs, problems := readSWIM(t, path)
		got := counts{jobs: int64(len(jobs))}
		for _, job := range jobs {
			got.last = int64(job.at.Seconds())
			got.noInput += 1 - min(1, int64(job.Input))
			got.noShuffle += 1 - min(1, int64(job.Shuffle))
			got.shuffle += int64(job.Shuffle)
		}
		if got != want {
			t.Errorf("%s: got %+v and %v, want %+v", name, got, problems, want)
		}
	}
}

const cleanTrace = "a\t10\t10\t1000\t200\t30\nb\t70\t60\t4000000\t0\t0\nc\t130\t60\t0\t0\t5\n"

func TestTracesAsUsersSaveThem(t *testing.T) {
	want, _ := readSWIM(t, scratch.Save(t, "trace.tsv", cleanTrace))
	expect(t, "jobs", float64(len(want)), 3, 0)
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(cleanTrace, "\n", "\r\n"),
		"My trace\n\njob;submit;gap;input;shuffle;output\n" + strings.ReplaceAll(cleanTrace, "\t", ";"),
		strings.ReplaceAll(cleanTrace, "\t", "  "),
		strings.ReplaceAll(cleanTrace, "\n", "\tinputPath1\t\t\n"),
		cleanTrace + "Total\t210\t130\t4001000\t200\t35\n",
		cleanTrace + "Average\t70\t43\t1333667\t67\t12\n",
		"id,submit_time_seconds,inter_job_submit_gap_seconds,map_input_bytes,shuffle_bytes,reduce_output_bytes\n" + strings.ReplaceAll(cleanTrace, "\t", ","),
		"0\t1\t2\t3\t4\t5\n" + cleanTrace,
		"My trace\n,0,1,2,3,4,5\n0,a,10,10,1000,200,30\n1,b,70,60,4000000,0,0\n2,c,130,60,0,0,5\n",
		"c,130,60,0,0,5\na,10,10,1000,200,30\nb,70,60,4E+06,0,0\n",
	} {
		if got, problems := readSWIM(t, scratch.Save(t, "trace.tsv", text)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v and %v", text, got, problems)
		}
	}
}

func TestAWindowOfATrace(t *testing.T) {
	jobs, problems := readSWIM(t, scratch.Save(t, "trace.tsv", cleanTrace), "from=60s", "for=70s", "data_scale=0.5")
	if len(jobs) != 1 || jobs[0].Name != "b" || jobs[0].at != sim.Seconds(10) || jobs[0].Input != 2*sim.MB {
		t.Errorf("got %v and %v", jobs, problems)
	}
}

func TestATraceKeepsOrRefusesEveryKeyOfItsProfile(t *testing.T) {
	jobs, problems := readSWIM(t, scratch.Save(t, "trace.tsv", cleanTrace), "profiles.terasort.output_replication=2")
	if len(jobs) != 3 || jobs[0].OutputReplicas != 2 {
		t.Errorf("got %v and %v", jobs, problems)
	}
	if _, problems := readSWIM(t, scratch.Save(t, "trace.tsv", cleanTrace), "profiles.terasort.combiner=10%"); !strings.Contains(fmt.Sprint(problems), "do not apply") {
		t.Errorf("got %v", problems)
	}
}

func TestBadTracesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"job\tsubmit\tgap\toutput\tshuffle\tinput\n" + cleanTrace:         `field 4 is headed "output"`,
		"job\tsubmit\tgap\tinput (MB)\tshuffle\toutput\n" + cleanTrace:    `field 4 is headed "input (MB)"`,
		"job\tsubmit_ms\tgap\tinput\tshuffle\toutput\n" + cleanTrace:      `field 2 is headed "submit_ms"`,
		cleanTrace + "d\t140\t10\t5\n":                                    "six",
		cleanTrace + "d\t140\t10\t-5\t0\t0\n":                             "from 0 to",
		cleanTrace + "d\t1e30\t10\t5\t0\t0\n":                             "from 0 to",
		"z\t1\t1\t1O0\t0\t0\n" + cleanTrace:                               "1O0",
		"job\tsubmit\tgap\tinput (kbit)\tshuffle\toutput\n" + cleanTrace:  `field 4 is headed "input (kbit)"`,
		"job\tsubmit (ticks)\tgap\tinput\tshuffle\toutput\n" + cleanTrace: `field 2 is headed "submit (ticks)"`,
		"# Sizes in megabytes\n" + cleanTrace:                             `the title gives the unit "megabytes"`,
		"0,0,60,60,2000,500,100\n":                                        "may be a row number",
		"just words\n":                                                    "trace.tsv",
	} {
		if _, problems := readSWIM(t, scratch.Save(t, "trace.tsv", text)); !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%q: got %v, want %q", text, problems, want)
		}
	}
}

func FuzzSWIM(f *testing.F) {
	f.Add(cleanTrace)
	f.Add("job;submit\nx;1,5;0;1e3;2;3;path;;\n")
	rewrite := scratch.File(f, filepath.Join(f.TempDir(), "input"))
	f.Fuzz(func(t *testing.T, text string) {
		jobs, _ := readSWIM(t, rewrite(text))
		var last sim.Time
		for _, job := range jobs {
			if job.at.Before(last) || min(job.Input, job.Shuffle, job.Output) < 0 || !(job.MapWork >= 0) {
				t.Fatalf("read %+v after a job at %v", job, last)
			}
			last = job.at
		}
	})
}
