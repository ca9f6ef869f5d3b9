package traffic

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"greensim/devices"
	"greensim/internal/texttable"
	"greensim/sim"
	"greensim/traffic/replay"
)

// taskRows is one reading of a trace of tasks.
type taskRows struct {
	*texttable.Reader
	keys       TaskTrace
	fits       func(*devices.Task) bool
	quantities []texttable.Quantity
	scale      [class]float64 // from the headings; 0 if one has no unit
	zones      [class]texttable.Zone
	assumed    [class]bool // a cell had no unit either
	classes    []string
	classOf    map[string]int // by the cell's text
	deadlines  deadlineWatch
	dated      *bool // whether the arrivals are dates
}

func newTaskRows(table *texttable.Reader, keys TaskTrace, fits func(*devices.Task) bool) (*taskRows, error) {
	r := &taskRows{Reader: table, keys: keys, fits: fits, quantities: taskQuantities(), classOf: map[string]int{}}
	for c, q := range r.quantities {
		r.scale[c] = q.Scale(r.Heading(c))
	}
	from, by := r.either(arrival), r.either(deadline)
	r.zones[from], r.zones[by] = r.Zone(r.Heading(from), r.Heading(by)), r.Zone(r.Heading(by), r.Heading(from))
	switch heading, name := unknownUnit(table); {
	case heading != "":
		return nil, fmt.Errorf("the unit of %q is unknown or in doubt: write the heading as %s, with a unit such as (s), (MI) or (MB) if it has one", heading, name)
	case !r.Has(arrival) && !r.Has(start):
		return nil, texttable.MissingColumn{Name: "arrival"}
	case !r.Has(work) && !r.Has(runTime) && keys.Work == nil:
		return nil, errors.New("there is no column work or run_time: add one, or give workload.work")
	}
	return r, nil
}

// uses reports whether a column is there, and not displaced by a better one.
func (r *taskRows) uses(c int) bool {
	standsIn := c == start || c == runTime || c == due
	return r.Has(c) && (!standsIn || !r.Has(c-1))
}

// either returns a column or, if the file lacks it, the one that stands in for it.
func (r *taskRows) either(c int) int {
	if r.Has(c) {
		return c
	}
	return c + 1
}

// parse leaves the deadline counted from the arrival.
func (r *taskRows) parse(task *devices.Task) (at sim.Time, err error) {
	var values [class]float64
	amount := r.either(work)
	for _, c := range [...]int{amount, cores, input, output, exchange, memory, disk} {
		if values[c], err = r.amount(c); err != nil {
			return at, err
		}
	}
	if r.Has(amount) && texttable.IsMissing(r.Text(amount)) {
		return at, replay.Skip("the work or run time is blank")
	}
	if at, err = r.arrival(); err != nil {
		return at, err
	}
	*task = devices.Task{
		Work: values[work], Cores: max(1, int(values[cores])), Spans: r.keys.Spans,
		Input: sim.Bytes(values[input]), Output: sim.Bytes(values[output]), Exchange: sim.Bytes(values[exchange]),
		Memory: sim.Bytes(values[memory]), Disk: sim.Bytes(values[disk]),
	}
	if amount == runTime {
		task.Work = values[runTime] * r.keys.referenceSpeed() * float64(task.Cores)
	}
	switch task.Deadline, err = r.deadline(at); {
	case err != nil:
		return at, err
	case at.Before(sim.Time{}) || slices.Min(values[:]) < 0:
		return at, replay.Skip("a value is negative")
	case !task.Deadline.After(sim.Time{}):
		return at, replay.Skip("the deadline is not after the arrival")
	case !r.fits(task):
		return at, TooLarge
	}
	task.Class, err = r.class()
	return at, err
}

// amount is 0 for a cell that is blank or absent.
func (r *taskRows) amount(c int) (float64, error) {
	text := r.Text(c)
	if texttable.IsMissing(text) {
		return 0, nil
	}
	x, err := r.Amount(text, cmp.Or(r.scale[c], 1), r.quantities[c].Units)
	most := [class]float64{
		work: mostWork, runTime: replay.Longest, cores: mostCores,
		input: float64(mostSent), output: float64(mostSent), exchange: float64(mostSent), memory: float64(mostHeld), disk: float64(mostHeld),
	}
	switch plain := c != cores && r.lacksUnit(c, text); {
	case err != nil:
		return 0, r.Errorf("%s: %w", r.Heading(c), err)
	case math.Abs(x) > most[c]:
		return 0, r.Errorf("%s: %.60s is beyond the limit of %g", r.Heading(c), text, most[c])
	case c == cores && x != math.Trunc(x):
		return 0, r.Errorf("%s: %.60s is not a whole number", r.Heading(c), text)
	case c >= input && plain && x != math.Trunc(x):
		return 0, r.Errorf("%s: %.60s is not a whole number of bytes; put the unit in the heading, as in %s_gb", r.Heading(c), text, r.quantities[c].Names[0])
	case c >= input:
		return math.Round(x), nil
	}
	return x, nil
}

// lacksUnit reports, and remembers, that neither a cell nor its heading has a unit.
func (r *taskRows) lacksUnit(c int, text string) bool {
	last := text[len(text)-1]
	lacks := r.scale[c] == 0 && last >= '0' && last <= '9'
	r.assumed[c] = r.assumed[c] || lacks
	return lacks
}

func (r *taskRows) instant(c int) (at sim.Time, isDate bool, err error) {
	if at, isDate, err = r.Instant(r.Text(c), r.scale[c]); err == nil && isDate {
		at, err = r.zones[c].UTC(r.Text(c), at)
	}
	if err != nil {
		return at, isDate, r.Errorf("%s: %w", r.Heading(c), err)
	} else if !isDate {
		r.lacksUnit(c, r.Text(c))
	}
	return at, isDate, nil
}

func (r *taskRows) arrival() (sim.Time, error) {
	c := r.either(arrival)
	if texttable.IsMissing(r.Text(c)) {
		return sim.Time{}, replay.Skip("the arrival is blank")
	}
	at, isDate, err := r.instant(c)
	if r.dated == nil {
		r.dated = new(isDate)
	}
	if err == nil && isDate != *r.dated {
		err = r.Errorf("%s mixes dates and numbers", r.Heading(c))
	}
	return at, err
}

func (r *taskRows) deadline(arrived sim.Time) (sim.Time, error) {
	c := r.either(deadline)
	if text := r.Text(c); texttable.IsMissing(text) || strings.EqualFold(text, "none") || strings.EqualFold(text, "inf") {
		return sim.Never(), nil
	}
	at, isDate, err := r.instant(c)
	switch {
	case err != nil:
	case (isDate || c == due) && isDate != *r.dated:
		err = r.Errorf("%s and the arrival must both be dates, or both be numbers", r.Heading(c))
	case isDate || c == due:
		at = at.Sub(arrived)
	default:
		r.deadlines.add(arrived, at)
	}
	return at, err
}

func (r *taskRows) class() (int, error) {
	text := r.Text(class)
	i, known := r.classOf[text]
	if known || !r.Has(class) {
		return i, nil
	}
	name := cmp.Or(texttable.Key(text), "none")
	if i = slices.Index(r.classes, name); i < 0 {
		i, r.classes = len(r.classes), append(r.classes, name)
	}
	if r.classOf[text] = i; i >= MostClasses {
		return i, r.Errorf("there are more than the limit of %d classes; rename the column %q to leave it unread", MostClasses, r.Heading(class))
	}
	return i, nil
}
