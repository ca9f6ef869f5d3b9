package sizes

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"greensim/internal/texttable"
)

const maxMiB = 16

// A table is what a file states.
type table struct {
	points  []point
	columns int
	mean    float64 // from a first line of one number; 0 if there is none

	rows        *texttable.Reader
	heading     []string // the last line of words above the points
	isNamed     bool     // whether it says which columns to read
	size, share int      // their places, if it does

	sizeHeading string // the cell above the sizes, if there is one
	title       string // all the lines above the points, comments too
}

func readTable(r io.Reader) (*table, error) {
	data, err := texttable.ReadAll(r, maxMiB)
	if err != nil {
		return nil, err
	}
	rows, err := texttable.New(strings.NewReader(withoutComments(string(data))), texttable.Layout{})
	if err != nil {
		return nil, err
	}
	t := &table{rows: rows}
	for rows.Next() {
		cells := rows.Cells()
		for cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if err := t.addRow(cells); err != nil {
			return nil, rows.Errorf("%w", err)
		}
		if len(t.points) == 1 {
			t.title = strings.Join(strings.SplitN(string(data), "\n", rows.Line()+1)[:rows.Line()-1], "\n")
		}
	}
	return t, cmp.Or(rows.Err(), t.normalise())
}

var (
	// Of each pair, the second is sought only if nothing matches the first.
	sizeHeadings  = [2]*regexp.Regexp{regexp.MustCompile(`(?i)size`), regexp.MustCompile(`(?i)bytes|bits|packets`)}
	shareHeadings = [2]*regexp.Regexp{regexp.MustCompile(`(?i)cdf|cumul`), regexp.MustCompile(`(?i)prob|percent`)}
)

func withoutComments(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if before, comment, found := strings.Cut(line, "#"); found && !texttable.BrokenCell.MatchString("#"+comment) {
			line = before + "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}

func (t *table) number(cell string) (float64, error) {
	value, err := t.rows.Number(cell)
	if math.IsNaN(value) {
		err = fmt.Errorf("%q is not a number", cell)
	} else if value < 0 {
		err = fmt.Errorf("%q is out of range", cell)
	}
	return value, err
}

// isHeading tells a title or a header from a first point with a slip in it.
func (t *table) isHeading(cells []string) bool {
	_, sizeErr := t.number(cells[0])
	share, shareErr := t.number(strings.TrimSuffix(cells[len(cells)-1], "%"))
	return sizeErr != nil && !strings.ContainsAny(cells[0][:min(1, len(cells[0]))], "0123456789+-.") &&
		(len(cells) > 3 || shareErr != nil || share > 100)
}

// places returns those of the headings that match.
func (t *table) places(patterns [2]*regexp.Regexp) (found []int) {
	for _, pattern := range patterns {
		for i, heading := range t.heading {
			if pattern.MatchString(heading) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// findColumns is for a row that may be the first point. The words of a title
// are cells too, and may look like a header.
func (t *table) findColumns(row []string) error {
	sizes, shares := t.places(sizeHeadings), t.places(shareHeadings)
	t.size, t.sizeHeading = 0, ""
	t.isNamed = sizes != nil && shares != nil && sizes[0] != shares[0] && len(row) > max(sizes[0], shares[0]) && !isPFabric(row)
	if t.isNamed {
		t.size, t.share = sizes[0], shares[0]
	}
	if len(row) != len(t.heading) {
		return nil
	}
	if t.sizeHeading = t.heading[t.size]; t.isNamed && len(row) > 2 && len(sizes)+len(shares) > 2 && texttable.IsNumber(row[t.size]) {
		return fmt.Errorf("the columns %.60q hold more than one size or probability: keep one of each", t.heading[:min(len(row), 20)])
	}
	return nil
}

// byHeading returns the size and the probability that the header points to, or else all the cells.
func (t *table) byHeading(cells []string) []string {
	if !t.isNamed || len(cells) <= max(t.size, t.share) || len(cells) > len(t.heading) {
		return cells
	}
	return []string{cells[t.size], cells[t.share]}
}

func isPFabric(cells []string) bool { return len(cells) == 3 && cells[1] == "1" }

func (t *table) addRow(row []string) (err error) {
	first := len(t.points) == 0
	if first {
		if err := t.findColumns(row); err != nil {
			return err
		}
	}
	cells := t.byHeading(row)
	switch {
	case first && t.heading == nil && t.mean == 0 && texttable.MayNumberColumns(row):
		return errors.New("it may be a point, or only number the columns: remove it, or put the header size,cdf above it")
	case first && t.isHeading(cells):
		t.heading = slices.Clone(row)
		return nil
	case first && len(cells) == 1 && t.mean == 0:
		t.mean, err = t.number(cells[0])
		return err
	case len(cells) != 2 && !isPFabric(cells):
		return fmt.Errorf("%.60q is not a size and a cumulative probability, alone or with a 1 between them", strings.Join(cells, " "))
	case first:
		t.columns = len(cells)
	case len(cells) != t.columns:
		return fmt.Errorf("it has %d columns, but earlier lines have %d", len(cells), t.columns)
	}
	size, sizeErr := t.number(cells[0])
	share, shareErr := t.number(strings.TrimSuffix(cells[len(cells)-1], "%"))
	if err := cmp.Or(sizeErr, shareErr); err != nil {
		return err
	}
	if len(t.points) > 0 && (size < t.last().size || share < t.last().share) {
		return fmt.Errorf("%g %g follows %g %g: neither sizes nor cumulative probabilities may fall", size, share, t.last().size, t.last().share)
	}
	t.points = append(t.points, point{size, share})
	return nil
}

func (t *table) last() point { return t.points[len(t.points)-1] }

// normalise makes the probabilities end at exactly 1.
func (t *table) normalise() error {
	// Any more than rounding could be a lost tail, which holds most of the bytes.
	const rounding = 1e-6
	if len(t.points) == 0 {
		return errors.New("it has no line with a size and a cumulative probability")
	}
	total := t.last().share
	if math.Abs(total-1) > rounding && math.Abs(total/100-1) > rounding {
		return fmt.Errorf("the last column ends at %g, but cumulative probabilities end at 1 or 100", total)
	}
	for i := range t.points {
		t.points[i].share /= total
	}
	if mean(t.points, Steps) == 0 {
		return errors.New("every size is 0")
	}
	return nil
}
