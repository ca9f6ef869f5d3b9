// Package swf reads job logs in the Standard Workload Format of the Parallel
// Workloads Archive, as they are downloaded.
//
//	log, err := swf.Check(path, nil) // once
//	jobs, err := log.Open()          // in each run
//	for submitted, ok := jobs.Next(&job); ok; submitted, ok = jobs.Next(&job) { ... }
//	return jobs.Close()
package swf

import (
	"cmp"
	"math"
	"strings"

	"greensim/internal/texttable"
	"greensim/sim"
	"greensim/traffic/replay"
)

// A Job is one line of a log. Its time of submission comes with it from the stream.
type Job struct {
	Number        int64
	RunTime       sim.Time // 0 for a job shorter than the log's clock could show
	RequestedTime sim.Time // 0 if unknown
	Processors    int      // allocated or, if that is unknown, requested
	// Memory is for each processor: used or, if that is unknown, requested, or else 0.
	Memory sim.Bytes
	User   int // -1 if unknown
	Status int // 1 completed, 0 failed, 5 cancelled, -1 unknown
}

// A Log is a checked file of jobs.
type Log = replay.File[Job]

// The reasons for which a job is skipped.
const (
	NoSubmitTime replay.Skip = "the submit time is unknown"
	NoRunTime    replay.Skip = "the run time is unknown"
	NoProcessors replay.Skip = "the number of processors is unknown"
	Partial      replay.Skip = "the line is part of a job that has a line of its own"
)

// The fields of a line, up to the last that is read.
const (
	number = iota
	submit
	_
	runTime
	allocated
	_
	usedMemory
	requested
	requestedTime
	requestedMemory
	status
	user
	fields
)

// Check reads a whole log. If refuse is not nil, it may give a further reason
// to skip a job, or "". It is called again in each run, so it must keep no state.
func Check(path string, refuse func(*Job) replay.Skip) (*Log, error) {
	return replay.Check(path, Format(func(job, record *Job) replay.Skip {
		if *record = *job; refuse == nil {
			return ""
		}
		return refuse(job)
	}), func(*Job) {})
}

// Format reads each job as a T, which convert fills in or gives a reason to skip.
func Format[T any](convert func(job *Job, record *T) replay.Skip) replay.Format[T] {
	return replay.Format[T]{Layout: texttable.Layout{Comment: ';'}, Parser: func(rows *texttable.Reader) (replay.Parse[T], error) {
		var job Job
		titlesLeft := 50
		return func(record *T) (sim.Time, error) {
			if titlesLeft > 0 && isTitle(rows) {
				titlesLeft--
				return sim.Time{}, cmp.Or(checkUnits(rows), replay.ErrTitle)
			}
			titlesLeft = 0
			at, err := parse(rows, &job)
			if err != nil {
				return at, err
			}
			if reason := convert(&job, record); reason != "" {
				return at, reason
			}
			return at, nil
		}, nil
	}}
}

// isTitle tells words above the jobs from a first job with a slip in it.
func isTitle(rows *texttable.Reader) bool {
	numbers := 0
	for _, cell := range rows.Cells() {
		if x, err := rows.Number(cell); err == nil && !math.IsNaN(x) {
			numbers++
		}
	}
	_, err := rows.Need(number)
	return err != nil && numbers < fields/2
}

// checkUnits refuses a title or a header that gives the fields another unit.
func checkUnits(rows *texttable.Reader) error {
	const standard = "the Standard Workload Format has times in seconds and memory in kB"
	times, memory := texttable.TimeUnits, func(unit string) float64 {
		return texttable.SizeUnits(strings.Replace(unit, "kib", "kb", 1)) / float64(sim.KB)
	}
	units := []texttable.Units{submit: times, runTime: times, usedMemory: memory, requestedTime: times, requestedMemory: memory}
	if i := rows.OtherUnit(units); i >= 0 {
		return rows.Errorf("%s is headed %.60q, but %s", rows.Heading(i), rows.Text(i), standard)
	} else if err := texttable.CheckTitle(strings.Join(rows.Cells(), " "), units...); err != nil {
		return rows.Errorf("%w: %s", err, standard)
	}
	return nil
}

func parse(rows *texttable.Reader, job *Job) (at sim.Time, err error) {
	const most, mostProcessors, kibibyte = 1e15, 1e9, 1024
	// With one field more or fewer, such as a row number, all the others would shift.
	const width = 18
	if cells := rows.Cells(); len(cells) < width || strings.Join(cells[width:], "") != "" {
		return at, rows.Errorf("it has %d fields, but a job in the Standard Workload Format has %d", len(cells), width)
	}
	var f [fields]float64
	for i := range f {
		if f[i], err = rows.Float(i); err != nil {
			return at, err
		} else if math.IsNaN(f[i]) {
			f[i] = -1
		} else if math.Abs(f[i]) > most {
			return at, rows.Errorf("%s is %g; the limit is %g", rows.Heading(i), f[i], most)
		}
	}
	known := func(first, second int) float64 {
		if f[first] > 0 {
			return f[first]
		}
		return max(0, f[second])
	}
	processors := known(allocated, requested)
	switch {
	case f[status] >= 2 && f[status] <= 4:
		return at, Partial
	case f[submit] < 0:
		return at, NoSubmitTime
	case f[runTime] < 0:
		return at, NoRunTime
	case processors == 0:
		return at, NoProcessors
	case processors > mostProcessors || processors != math.Trunc(processors):
		return at, rows.Errorf("%g is not a whole number of processors up to %g", processors, mostProcessors)
	case f[runTime] > replay.Longest:
		return at, rows.Errorf("the run time is %g s; the limit is 100 years", f[runTime])
	}
	*job = Job{
		Number: int64(f[number]), RunTime: sim.Seconds(f[runTime]), RequestedTime: sim.Seconds(max(0, f[requestedTime])),
		Processors: int(processors), Memory: sim.Bytes(known(usedMemory, requestedMemory) * kibibyte),
		User: int(f[user]), Status: int(f[status]),
	}
	return sim.Seconds(f[submit]), nil
}
