package mapreduce

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"greensim/internal/texttable"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic"
	"greensim/traffic/replay"
)

// SWIM replays a trace of the Statistical Workload Injector for MapReduce.
type SWIM struct {
	File      param.File `key:"file" help:"the trace: job, submit time (s), gap (s), and bytes of input, shuffle and output"`
	From      sim.Time   `key:"from" default:"0s" min:"0s" max:"36500d" help:"the time in the trace at which the run starts"`
	For       *sim.Time  `key:"for" above:"0s" max:"36500d" help:"how much of the trace is submitted; by default all the rest"`
	DataScale float64    `key:"data_scale" default:"1" above:"0" max:"1000" unit:"ratio" help:"multiplies every size, to suit a cluster smaller or larger than the trace's"`
	Profile   string     `key:"profile" default:"terasort" help:"the profile that gives the instructions for each byte, which a trace does not record"`
	Keys
}

// Kind implements param.Kind.
func (SWIM) Kind() (name, help string) { return "swim", "the MapReduce jobs of a SWIM trace" }

// The fields of a line. Any more are paths, which are not read.
const (
	swimName = iota
	swimSubmit
	swimGap
	swimInput
	swimShuffle
	swimOutput
	swimFields
)

const outsideWindow replay.Skip = "the job is outside the window set by from and for"

// Plan implements Workload.
func (w SWIM) Plan(site *traffic.Site) (*Plan, []param.Problem) {
	profile, problem := w.Profiles.Find(w.Profile)
	if problem != "" {
		return nil, []param.Problem{param.Problemf("profile", "%s", problem)}
	}
	// A trace has its own sizes and reducers. Only a replication that was asked for stands.
	profile.Reduces, profile.OutputReplicas = 0, 0
	if i := slices.Index(namesOf(w.Profiles), strings.ToLower(w.Profile)); i >= 0 {
		own := w.Profiles[i].Value
		if own.MapOutput != nil || own.Combiner != nil || own.ReduceOutput != nil || own.MapOnly != nil {
			return nil, []param.Problem{param.Problemf("profiles."+w.Profiles[i].Name,
				"the trace gives each job's shuffle and output, so map_output, combiner, reduce_output and map_only do not apply")}
		}
		replace(&profile.OutputReplicas, own.OutputReplicas)
	}
	plan := &Plan{}
	trace, err := replay.Check(string(w.File), w.format(profile), func(job *JobSpec) { plan.Include(job, &w.Settings) })
	if err != nil {
		return nil, []param.Problem{param.Problemf("file", "%v", err)}
	}
	if plan.Notes = append(trace.Notes(), w.Profiles.Unused(w.Profile)...); trace.Last.After(site.Duration) {
		plan.Notes = append(plan.Notes, fmt.Sprintf("%s has jobs until %v, and those after the end of the run (%v) are not submitted", w.File, trace.Last, site.Duration))
	}
	plan.Last = &trace.Last
	plan.Open = func(*rand.Rand) (Source, error) { return trace.Open() }
	return plan, nil
}

func (w SWIM) format(profile Profile) replay.Format[JobSpec] {
	return replay.Format[JobSpec]{Layout: texttable.Layout{Comment: '#'}, Parser: func(rows *texttable.Reader) (replay.Parse[JobSpec], error) {
		begun := false
		return func(job *JobSpec) (sim.Time, error) {
			if !begun {
				if isTitle(rows) {
					return sim.Time{}, cmp.Or(checkHeader(rows), replay.ErrTitle)
				} else if err := checkFirstJob(rows); err != nil {
					return sim.Time{}, err
				}
				begun = true
			}
			return w.parse(rows, profile, job)
		}, nil
	}}
}

// isTitle tells words above the jobs from a first job with a slip in it.
func isTitle(rows *texttable.Reader) bool {
	numbers := 0
	for i := swimSubmit; i < swimFields; i++ {
		if _, err := rows.Need(i); err == nil {
			numbers++
		}
	}
	return numbers < swimFields/2
}

const swimOrder = "a SWIM job is its name, its submit time and gap in seconds, and its input, shuffle and output in bytes"

// checkHeader refuses a header that gives the fields another order or unit.
func checkHeader(rows *texttable.Reader) error {
	if len(rows.Cells()) < swimFields {
		return nil
	}
	sizes := texttable.SizeUnits
	other := rows.OtherUnit([]texttable.Units{swimSubmit: texttable.TimeUnits, swimInput: sizes, swimShuffle: sizes, swimOutput: sizes})
	for i, name := range [...]string{swimSubmit: "submit", swimInput: "input", swimShuffle: "shuffle", swimOutput: "output"} {
		isNamed := func(cell string) bool { return slices.Contains(strings.Split(texttable.Key(cell), "_"), name) }
		if i == other || name != "" && !isNamed(rows.Text(i)) && slices.ContainsFunc(rows.Cells()[:swimFields], isNamed) {
			return rows.Errorf("%s is headed %.60q, but %s", rows.Heading(i), rows.Text(i), swimOrder)
		}
	}
	return nil
}

// checkFirstJob refuses a title with another unit, and a column that shifts the fields.
func checkFirstJob(rows *texttable.Reader) error {
	if err := texttable.CheckTitle(rows.Title(), texttable.TimeUnits, texttable.SizeUnits); err != nil {
		return rows.Errorf("%w: %s", err, swimOrder)
	}
	if texttable.IsNumber(rows.Text(swimName)) && texttable.IsNumber(rows.Text(swimFields)) {
		return rows.Errorf("it has a seventh number, so its first may be a row number: remove the extra column, since %s", swimOrder)
	}
	return nil
}

func (w SWIM) parse(rows *texttable.Reader, profile Profile, job *JobSpec) (at sim.Time, err error) {
	const mostBytes = 1e15
	if n := len(rows.Cells()); n < swimFields {
		return at, rows.Errorf("it has %d fields, but a SWIM job has six: name, submit time, gap, input, shuffle and output", n)
	}
	var f [swimFields]float64
	for _, i := range []int{swimSubmit, swimInput, swimShuffle, swimOutput} {
		most := mostBytes
		if i == swimSubmit {
			most = replay.Longest
		}
		if f[i], err = rows.Need(i); err != nil {
			return at, err
		} else if f[i] < 0 || f[i] > most {
			return at, rows.Errorf("%s is %g; it must be from 0 to %g", rows.Heading(i), f[i], most)
		}
	}
	if at = sim.Seconds(f[swimSubmit]).Sub(w.From); at.Before(sim.Time{}) || w.For != nil && !at.Before(*w.For) {
		return at, outsideWindow
	}
	size := func(i int) sim.Bytes { return sim.Bytes(math.Round(f[i] * w.DataScale)) }
	*job = profile.sized(size(swimInput), float64(size(swimShuffle)), size(swimShuffle), size(swimOutput))
	job.Name = rows.Text(swimName)
	return at, nil
}
