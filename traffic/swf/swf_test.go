package swf_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"greensim/internal/scratch"
	"greensim/sim"
	"greensim/traffic/replay"
	"greensim/traffic/swf"
)

func read(path string) (log *swf.Log, jobs []swf.Job, times []float64, err error) {
	if log, err = swf.Check(path, nil); err != nil {
		return nil, nil, nil, err
	}
	stream, err := log.Open()
	if err != nil {
		return nil, nil, nil, err
	}
	var job swf.Job
	for at, ok := stream.Next(&job); ok; at, ok = stream.Next(&job) {
		jobs, times = append(jobs, job), append(times, at.Seconds())
	}
	return log, jobs, times, stream.Close()
}

func TestPublishedLogs(t *testing.T) {
	for name, want := range map[string][7]int64{ // rows, skipped, out of order, first, last, no run time, widest
		"NASA-iPSC-1993-3.1-cln.swf.gz": {18239, 0, 0, 0, 7948936, 173, 128},
		"easy_mediumWL_smallPF.swf":     {800, 0, 204, 0, 10760, 0, 16},
		"hpc2n.swf":                     {3170, 25, 0, 0, 4950011, 0, 128},
		"lublin_256.swf":                {2000, 0, 0, 5094, 1785783, 0, 256},
	} {
		path := filepath.Join("../../../shared/data/swf", name)
		if _, err := os.Stat(path); err != nil {
			t.Skip(err)
		}
		log, jobs, times, err := read(path)
		if err != nil {
			t.Fatal(err)
		}
		got := [7]int64{log.Rows, log.Rows - int64(len(jobs)), log.OutOfOrder, int64(times[0] + 0.5), int64(log.Last.Seconds() + 0.5)}
		for _, job := range jobs {
			if got[6] = max(got[6], int64(job.Processors)); job.RunTime.IsZero() {
				got[5]++
			}
		}
		if got != want || !slices.IsSorted(times) {
			t.Errorf("%s gives %v, want %v, in order", name, got, want)
		}
	}
}

const sample = `; MaxJobs: 1
7 20 0 1.5 -1 -1 -1 4 60 2 1 9 -1 -1 -1 -1 -1 -1
8 10 0 0 2 -1 1 4 -1 2 0 -1 -1 -1 -1 -1 -1 -1
8 10 0 5 2 -1 1 4 -1 2 2 -1 -1 -1 -1 -1 -1 -1
9 -1 0 5 2 -1 1 4 -1 2 1 -1 -1 -1 -1 -1 -1 -1
10 30 0 -1 2 -1 1 4 -1 2 5 -1 -1 -1 -1 -1 -1 -1
11 30 0 5 0 -1 1 -1 -1 2 5 -1 -1 -1 -1 -1 -1 -1
`

func TestFieldsAndSkips(t *testing.T) {
	log, jobs, times, err := read(scratch.Save(t, "log.swf", sample))
	if err != nil {
		t.Fatal(err)
	}
	want := []swf.Job{
		{Number: 8, Processors: 2, Memory: 1024, User: -1},
		{Number: 7, RunTime: sim.Seconds(1.5), RequestedTime: sim.Seconds(60), Processors: 4, Memory: 2048, User: 9, Status: 1},
	}
	if !slices.Equal(jobs, want) || !slices.Equal(times, []float64{10, 20}) {
		t.Errorf("got %+v at %v", jobs, times)
	}
	for i, reason := range []replay.Skip{swf.Partial, swf.NoSubmitTime, swf.NoRunTime, swf.NoProcessors} {
		if want := (replay.Skipped{Reason: reason, Rows: 1, FirstLine: 4 + i}); log.Skipped[i] != want {
			t.Errorf("got %v, want %v", log.Skipped[i], want)
		}
	}
}

func TestOtherUnitsAreRefused(t *testing.T) {
	for _, above := range []string{"Times in minutes", "job submit wait run_min a b c d e f g h i j k l m n", "Memory (MB)"} {
		if _, _, _, err := read(scratch.Save(t, "log.swf", above+"\n"+sample)); err == nil || !strings.Contains(err.Error(), "has times in seconds") {
			t.Errorf("%q gives %v", above, err)
		}
	}
}

func TestSpellingsOfALog(t *testing.T) {
	_, want, _, _ := read(scratch.Save(t, "log.swf", sample))
	rows := strings.TrimPrefix(sample, "; MaxJobs: 1\n")
	for _, text := range []string{
		"0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17\n" + rows,
		"Memory in KB\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18\n" + rows,
		strings.NewReplacer("; ", ";", " ", ";", ".", ",").Replace(sample),
		"\t" + strings.NewReplacer(" ", "\t", "\n", "\n\t").Replace(rows),
		strings.ReplaceAll(rows, " 0 ", "\t0 "),
		rows + "Total 99 0 15 8 -6 4 19 55 12 14 4 -6 -6 -6 -6 -6 -6\n",
	} {
		if _, got, _, err := read(scratch.Save(t, "log.swf", text)); !slices.Equal(got, want) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		sample + "12 40 0 5":                       "line 8: it has 4 fields",
		strings.Replace(sample, "7 20", "x 20", 1): `line 2: field 1: "x" is not a number`,
		strings.Replace(sample, "1.5", "1e10", 1):  "the limit is 100 years",
		strings.Repeat("a,1\n", 60):                "line 51: it has 2 fields",
		"0,1,0,3,9,1,1,1,1,1,1,1,1,1,1,1,1,1,1\n":  "line 1: it has 19 fields",
		"; nothing\n":                            "has no rows",
		"1 0 0 -1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n": "no row that can be run: 1 skipped because the run time is unknown",
	} {
		if _, _, _, err := read(scratch.Save(t, "log.swf", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add(sample)
	rewrite := scratch.File(f, filepath.Join(f.TempDir(), "input"))
	f.Fuzz(func(t *testing.T, text string) {
		log, jobs, times, err := read(rewrite(text))
		if err == nil && (int64(len(jobs)) != log.Kept || !slices.IsSorted(times) || times[0] < 0) {
			t.Fatalf("%d jobs at %v, of %d kept", len(jobs), times, log.Kept)
		}
		for _, job := range jobs {
			if job.Processors < 1 || job.Memory < 0 || job.RunTime.Seconds() < 0 || job.RequestedTime.Seconds() < 0 {
				t.Fatalf("%+v", job)
			}
		}
	})
}
