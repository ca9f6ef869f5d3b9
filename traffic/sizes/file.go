package sizes

import (
	"math"
	"os"

	"greensim/sim"
	"greensim/sim/param"
)

// File holds the keys that name a distribution and supply what it leaves out.
type File struct {
	Path    param.File `key:"sizes" default:"" excludes:"size" help:"a file of sizes and their cumulative probabilities, in place of size"`
	Unit    *sim.Bytes `key:"sizes_unit" min:"1B" max:"1GB" help:"what 1 means in that file, such as 1B or 1460B; needed where the file leaves it in doubt"`
	Reading *string    `key:"sizes_between" oneof:"lines steps" help:"lines draws sizes between the file's points too, and steps only those listed; needed where the file leaves it in doubt"`
}

// Largest is the greatest size of a flow.
const Largest = 1e6 * sim.GB

// Load reads the file, and asks for whatever it leaves in doubt.
func (f File) Load() (*Distribution, []param.Problem) {
	t, err := f.read()
	if err != nil {
		return nil, []param.Problem{param.Problemf("sizes", "%s: %v", f.Path, err)}
	}
	unit, doubt := t.evidentUnit()
	d := &Distribution{points: t.points, unit: unit, reading: t.evidentReading()}
	if f.Unit != nil {
		d.unit = float64(*f.Unit)
	}
	if f.Reading != nil {
		d.reading = *f.Reading
	}
	var problems []param.Problem
	if d.unit == 0 {
		problems = append(problems, param.Problemf("sizes_unit", "%s %s", f.Path, doubt))
	}
	if d.reading == "" {
		problems = append(problems, param.Problemf("sizes_between",
			"%s has a mean of %.6g read as lines and %.6g read as steps, and does not show which is meant: give lines or steps",
			f.Path, mean(t.points, Lines), mean(t.points, Steps)))
	}
	if largest := t.last().size * d.unit; largest > float64(Largest) {
		problems = append(problems, param.Problemf("sizes", "%s has flows of %.3g bytes; the limit is %v", f.Path, largest, Largest))
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return d, nil
}

func (f File) read() (*table, error) {
	file, err := os.Open(string(f.Path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return readTable(file)
}

// evidentReading returns "" if the file could mean either. One that states its
// mean means the reading that gives it. One that starts at probability 0 lists
// a size that steps would never use, and so means lines.
func (t *table) evidentReading() string {
	const agreement = 1e-3
	lines, steps := mean(t.points, Lines), mean(t.points, Steps)
	switch fromLines, fromSteps := math.Abs(lines-t.mean), math.Abs(steps-t.mean); {
	case lines == steps, t.mean == 0 && t.points[0].share == 0:
		return Lines
	case min(fromLines, fromSteps) > agreement*t.mean:
		return ""
	case fromLines < fromSteps:
		return Lines
	}
	return Steps
}
