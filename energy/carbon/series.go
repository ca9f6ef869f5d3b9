package carbon

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"greensim/internal/texttable"
	"greensim/sim"
)

// Limits on a series.
const (
	mostRows  = 5_000_000 // nine years of minutes
	mostValue = 1e9       // for each kWh
)

// A series is what a file states.
type series struct {
	path, heading string
	dated         bool // its times count from 1970
	numbered      bool // its times are not written as dates
	remarks       []string
	times         timeColumn
	steps         []step
	end           sim.Time
	rows, blank   int
	gaps          int
	mean          float64 // of the rows with a value
}

type row struct {
	step
	line int
}

func readSeries(path, words string, q quantity) (*series, error) {
	table, err := texttable.Open(path, texttable.Layout{Comment: '#', Totals: true, Columns: []texttable.Column{
		{Name: "the values", Required: true, Several: true, Numeric: true, Matches: func(key string) bool { return q.holds(key, words) }},
		{Name: "time", Several: true, Numeric: true, Matches: timeHeading.MatchString},
	}})
	if missing := errors.As(err, new(texttable.MissingColumn)); missing && words != "" {
		return nil, fmt.Errorf("%s has no heading with the words %q", path, words)
	} else if missing {
		return nil, fmt.Errorf("%s has no column of %s: head one %q, or set column to its heading", path, q.name, q.key)
	} else if err != nil {
		return nil, err
	}
	defer table.Close()
	place, err := q.choose(table.Header(), words)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s := &series{path: path, heading: table.Header()[place]}
	scale, err := q.scale(texttable.Key(s.heading), texttable.Key(table.Title()))
	if err != nil {
		return nil, fmt.Errorf("%s: the column %q: %w", path, s.heading, err)
	}
	rows, err := s.readRows(table, place, scale, q.least)
	if err != nil {
		return nil, err
	}
	if err := s.join(rows); err != nil {
		return nil, err
	}
	if err := texttable.RefuseDayNumbers(rows[0].from, rows[len(rows)-1].from); err != nil && s.numbered && s.times.unit == 0 {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func (s *series) readRows(table *texttable.Reader, place int, scale, least float64) (rows []row, err error) {
	for table.Next() {
		cells := append(table.Cells(), make([]string, max(0, len(table.Header())-len(table.Cells())))...)
		if rows == nil {
			if s.times, err = findTimes(table, cells, place); err != nil {
				return nil, fmt.Errorf("%s %w", s.path, err)
			}
		}
		from, isDate, timeErr := s.times.read(table, cells)
		value, err := table.Number(cells[place])
		switch value *= scale; {
		case timeErr != nil || err != nil:
			return nil, table.Errorf("%w", cmp.Or(timeErr, err))
		case value < least || value > mostValue:
			return nil, table.Errorf("%s: %.60s is out of range", s.heading, cells[place])
		case len(rows) == mostRows:
			return nil, table.Errorf("the limit is %d rows", mostRows)
		}
		s.numbered = !isDate
		isDate = isDate || from.Seconds() > texttable.Calendar
		if len(rows) > 0 && isDate != s.dated {
			return nil, table.Errorf("the times mix dates and numbers")
		}
		rows, s.dated = append(rows, row{step{from, value}, table.Line()}), isDate
	}
	s.remarks = append(table.Unread(append(s.times.headings, s.heading)...), table.Notes()...)
	return rows, table.Err()
}

// join makes steps of the rows. A blank takes the value before it, or the
// first value if there is none, and the last row lasts as long as most do.
func (s *series) join(rows []row) error {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.from.Sub(b.from).Picoseconds(), 0) })
	var lengths []sim.Time
	for i, r := range rows {
		if i > 0 && r.from == rows[i-1].from {
			return fmt.Errorf("%s: lines %d and %d have the same time in %q; keep one zone's rows, with whole dates and times in UTC", s.path, rows[i-1].line, r.line, s.times)
		} else if i > 0 {
			lengths = append(lengths, r.from.Sub(rows[i-1].from))
		}
		if math.IsNaN(r.value) {
			s.blank++
		} else if s.mean += r.value; len(s.steps) == 0 || r.value != s.steps[len(s.steps)-1].value {
			s.steps = append(s.steps, r.step)
		}
	}
	if s.rows = len(rows); s.rows < 2 || s.blank == s.rows {
		return fmt.Errorf("%s needs two rows or more, and a value in the column %q", s.path, s.heading)
	}
	s.steps[0].from, s.mean = rows[0].from, s.mean/float64(s.rows-s.blank)
	slices.SortFunc(lengths, func(a, b sim.Time) int { return cmp.Compare(a.Seconds(), b.Seconds()) })
	usual := lengths[len(lengths)/2]
	for _, length := range lengths {
		if length.Seconds() > 1.5*usual.Seconds() {
			s.gaps++
		}
	}
	s.end = rows[len(rows)-1].from.Add(usual)
	return nil
}

// find returns the series' time at which a run starts. date is the
// workload's own, or 0.
func (s *series) find(start string, date sim.Time) (at sim.Time, err error) {
	first, advice := s.steps[0].from, ""
	if start == "" && s.dated && !date.IsZero() {
		at, start, advice = date, "the trace's first arrival, at "+s.format(date)+",", "; give a date within it, or 0s for its first row"
	} else if start == "" || at.UnmarshalText([]byte(start)) == nil {
		at = at.Add(first)
	} else if !s.dated {
		return at, fmt.Errorf("%s has no dates, so give a time after its first row, such as 36h", s.path)
	} else if date, err := texttable.ParseDate(start); err != nil {
		return at, err
	} else {
		at = texttable.SinceEpoch(date)
	}
	if at.Before(first) || !at.Before(s.end) {
		return at, fmt.Errorf("%s is not within %s, which runs from %s to %s%s", start, s.path, s.format(first), s.format(s.end), advice)
	}
	return at, nil
}

func (s *series) format(at sim.Time) string {
	if s.dated {
		return time.Unix(int64(math.Round(at.Seconds())), 0).UTC().Format(time.DateTime) + " UTC"
	}
	return at.String()
}

func (s *series) notes(start sim.Time) []string {
	notes := []string{fmt.Sprintf("%s: read %q by %q in %d rows, from %s to %s, with a mean of %.5g a kWh; the run starts at %s",
		s.path, s.heading, s.times, s.rows, s.format(s.steps[0].from), s.format(s.end), s.mean, s.format(start))}
	if s.blank+s.gaps > 0 {
		notes = append(notes, fmt.Sprintf("%s: the value before holds through %d blank rows and %d gaps", s.path, s.blank, s.gaps))
	}
	return append(notes, s.remarks...)
}
