package energy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"greensim/internal/texttable"
	"greensim/sim"
	"greensim/sim/param"
)

// Table joins measured points with straight lines.
type Table struct {
	Points []sim.Power `key:"points" min:"0W" max:"1000kW" help:"power at evenly spaced loads, from idle to full; SPECpower gives 11"`
}

// Kind implements param.Kind.
func (Table) Kind() (name, help string) { return "table", "measured power at evenly spaced loads" }

// Check implements param.Checker.
func (t Table) Check() []param.Problem {
	if err := t.check(); err != nil {
		return []param.Problem{param.Problemf("points", "%v", err)}
	}
	return nil
}

// check lets power dip from one point to the next, as real measurements do.
func (t Table) check() error {
	switch last := len(t.Points) - 1; {
	case last < 1:
		return errors.New("needs the power at two loads or more, as in [90W, 140W, 200W]")
	case t.Points[0] < 0 || slices.Min(t.Points[1:]) <= 0:
		return errors.New("power must be above 0W under load, and not negative when idle")
	case t.Points[0] > t.Points[last]:
		return fmt.Errorf("idle power (%v) is above that at full load (%v); idle comes first", t.Points[0], t.Points[last])
	}
	return nil
}

// Watts implements Model.
func (t Table) Watts(use Use) float64 {
	at := use.Load * float64(len(t.Points)-1)
	i := min(int(at), len(t.Points)-2)
	return float64(t.Points[i]) + float64(t.Points[i+1]-t.Points[i])*(at-float64(i))
}

// SPECpower is a Table from one row of a file.
type SPECpower struct {
	File   param.File `key:"file" help:"a table with a column server (or vendor and model), and watts in columns w0, w10, ... w100"`
	Server string     `key:"server" default:"" help:"the row's name, or words that only its name has; not needed if there is one row"`

	table Table
}

// Kind implements param.Kind.
func (SPECpower) Kind() (name, help string) {
	return "specpower", "measured power at idle and at 10% to 100% load, from a file of SPECpower results"
}

// Watts implements Model.
func (s SPECpower) Watts(use Use) float64 { return s.table.Watts(use) }

// Check implements param.Checker, and reads the file.
func (s *SPECpower) Check() []param.Problem {
	rows, err := readSPECpower(string(s.File))
	if err != nil {
		return []param.Problem{param.Problemf("file", "%v", err)}
	}
	row, err := chooseRow(rows, s.Server)
	if err != nil {
		return []param.Problem{param.Problemf("server", "%v", err)}
	}
	if s.table = row.table; row.fault != nil {
		return []param.Problem{param.Problemf("file", "%v", row.fault)}
	}
	return nil
}

type specRow struct {
	name  string
	line  int
	table Table
	fault error // matters only if the row is chosen
}

const mostSPECRows = 100_000 // SPEC has published about a thousand

func readSPECpower(path string) (rows []specRow, err error) {
	const vendor, model, cpu, firstPoint = 0, 1, 2, 3
	columns := []texttable.Column{{Name: "vendor"}, {Name: "server", Aliases: []string{"model", "system", "name"}, Required: true}, {Name: "cpu"}}
	for load := 0; load <= 100; load += 10 {
		columns = append(columns, texttable.Column{Name: fmt.Sprint("w", load), Required: true, Numeric: true})
	}
	err = texttable.Each(path, texttable.Layout{Columns: columns}, func(r *texttable.Reader) error {
		if len(rows) == mostSPECRows {
			return r.Errorf("the limit is %d rows", mostSPECRows)
		}
		if rows == nil {
			if err := texttable.CheckTitle(r.Title(), powerUnits); err != nil {
				return r.Errorf("%w: give the power in watts", err)
			}
		}
		row := specRow{name: tidy(r.Text(vendor) + " " + r.Text(model) + " " + r.Text(cpu)), line: r.Line()}
		for column := firstPoint; column < len(columns) && row.fault == nil; column++ {
			var watts float64
			watts, row.fault = r.Need(column)
			row.table.Points = append(row.table.Points, sim.Power(watts))
		}
		if err := row.table.check(); err != nil && row.fault == nil {
			row.fault = r.Errorf("%w", err)
		}
		rows = append(rows, row)
		return nil
	})
	if err == nil && rows == nil {
		err = fmt.Errorf("%s has no rows", path)
	}
	return rows, err
}

func powerUnits(unit string) float64 {
	return map[string]float64{"kw": 1e3, "kilowatts": 1e3, "mw": 1e-3, "milliwatts": 1e-3}[unit]
}

func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }
