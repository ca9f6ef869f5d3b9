package traffic

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"greensim/devices"
	"greensim/internal/texttable"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic/dist"
	"greensim/traffic/replay"
)

// TaskTrace replays a table with a row for each task.
type TaskTrace struct {
	Replay
	Work     *dist.Number `key:"work" unit:"MI" help:"each task's instructions in millions, or a distribution, for a trace with neither work nor run times"`
	Deadline *dist.Time   `key:"deadline" help:"time from each task's creation in which its input and work must be done, or a distribution; by default none, or the trace's own"`
	Spans    bool         `key:"spans" default:"true" help:"whether a task's cores may be on several servers"`
}

// Kind implements param.Kind.
func (TaskTrace) Kind() (name, help string) { return "trace", "the tasks of a CSV file, one to a row" }

func (w TaskTrace) standIn() Class {
	class := w.Replay.standIn()
	class.Work, class.Deadline = given(w.Work), given(w.Deadline)
	return class
}

// Check implements param.Checker.
func (w TaskTrace) Check() []param.Problem { return w.standIn().Check() }

// Read implements Replayed.
func (w TaskTrace) Read(fits func(*devices.Task) bool) (*Trace, []param.Problem) {
	trace := &Trace{given: w.standIn().givenFields()}
	var first *taskRows // the reading that checks; later ones share its classes, and add none
	format := replay.Format[devices.Task]{Layout: taskLayout(), Parser: func(table *texttable.Reader) (replay.Parse[devices.Task], error) {
		rows, err := newTaskRows(table, w, fits)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = rows
		} else {
			rows.classes = slices.Clip(trace.Classes)
		}
		return rows.parse, nil
	}}
	var err error
	if trace.File, err = replay.Check(string(w.File), format, func(*devices.Task) {}); err != nil {
		return w.complete(nil, err)
	}
	if err := texttable.RefuseDayNumbers(trace.Origin.Add(trace.First), trace.Origin.Add(trace.Last)); err != nil && first.assumed[first.either(arrival)] {
		return w.complete(nil, fmt.Errorf("%s: %w", w.File, err))
	}
	if err := first.checkTitle(); err != nil {
		return w.complete(nil, fmt.Errorf("%s: %w", w.File, err))
	}
	if first.deadlines.lookAbsolute() && !strings.HasPrefix(texttable.Key(first.Heading(deadline)), "relative") {
		return w.complete(nil, fmt.Errorf("%s: the column %q grows with the arrivals, so it may count from the start of the trace or from each arrival: "+
			"name it due for the first, or relative_deadline for the second", w.File, first.Heading(deadline)))
	}
	trace.Classes, trace.Reading = first.classes, first.notes()
	return w.complete(trace, first.checkKeys())
}

// checkTitle refuses a title that may give the unit of a column with none.
func (r *taskRows) checkTitle() error {
	for c, q := range r.quantities {
		if err := texttable.CheckTitle(r.Title(), q.Units); err != nil && r.assumed[c] {
			return fmt.Errorf("%w: put a unit in the heading %q", err, r.Heading(c))
		}
	}
	return nil
}

// checkKeys refuses the keys that the file leaves no use for.
func (r *taskRows) checkKeys() error {
	var errs []error
	for _, f := range r.keys.standIn().givenFields() {
		for c, q := range r.quantities {
			if r.Has(c) && (q.Names[0] == f.key || c == runTime && f.key == "work" || c == due && f.key == "deadline") {
				errs = append(errs, fmt.Errorf("%s has the column %q, so leave out workload.%s", r.keys.File, r.Heading(c), f.key))
			}
		}
	}
	if r.keys.ReferenceSpeed != nil && !r.uses(runTime) {
		errs = append(errs, fmt.Errorf("no run time is read from %s, so leave out workload.reference_speed", r.keys.File))
	}
	return errors.Join(errs...)
}

// notes tells of the columns that are not read, and of the units assumed.
func (r *taskRows) notes() (notes []string) {
	var read, assumed []string
	for c := range class + 1 {
		if !r.uses(c) {
			continue
		}
		read = append(read, r.Heading(c))
		if c < class && r.assumed[c] {
			assumed = append(assumed, fmt.Sprintf("%q in %s", r.Heading(c), baseUnit(c)))
		}
	}
	notes = r.Unread(read...)
	if len(assumed) > 0 {
		notes = append(notes, fmt.Sprintf("%s: with no unit stated, it is read with %s", r.keys.File, strings.Join(assumed, ", ")))
	}
	if r.uses(runTime) {
		notes = append(notes, r.keys.speedNote())
	}
	return notes
}

// A deadlineWatch finds out whether deadlines seem to be instants, not spans.
type deadlineWatch struct {
	seen, someEarlier       bool // than the arrival
	shortest, latestArrival sim.Time
}

func (d *deadlineWatch) add(arrival, deadline sim.Time) {
	if !d.seen {
		d.seen, d.shortest = true, deadline
	}
	d.someEarlier = d.someEarlier || !deadline.After(arrival)
	d.shortest, d.latestArrival = d.shortest.Min(deadline), d.latestArrival.Max(arrival)
}

func (d *deadlineWatch) lookAbsolute() bool {
	return d.seen && !d.someEarlier && (!d.latestArrival.Before(d.shortest) || d.latestArrival.Seconds() > texttable.Calendar)
}
