package texttable

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Layout says what a table should hold.
type Layout struct {
	// Columns are found by their headings, in any order, and others are ignored.
	// With none the table has no header, and cells are known by their position.
	Columns []Column
	Comment rune // starts a line that is not data; 0 for none
	Totals  bool // rows labelled as totals are left out, and [Reader.Notes] tells of them
}

// A Column is one that a table with a header may have.
type Column struct {
	Name     string
	Aliases  []string
	Matches  func(key string) bool // optional: accepts further headings, each given as its Key
	Required bool
	Several  bool // more than one heading may match, and the first is taken
	Numeric  bool // its cells show the file's decimal mark
}

// Key is the form in which headings are compared: lower case, with one
// underscore for each run of spaces or punctuation between words. "Arrival (s)"
// is arrival_s, and "gCO₂eq/kWh" is gco2eq_kwh. A byte that is not
// UTF-8 counts as a letter, or µs in an old encoding would become s.
func Key(heading string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(heading)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != unicode.ReplacementChar
	}), "_")
}

// A dialect is the way in which a file was last saved.
type dialect struct {
	separator  rune
	mark       decimalMark
	header     []string
	headerLine int
	place      []int // of each declared column in the file, or -1
	width      int   // cells up to the last declared column
	margin     int   // blank columns to the left of a table with no header
	numbering  numbering
}

// longestTitle is how many rows may come before a header.
const longestTitle = 50

// findDialect studies the whole lines at the head of a file.
func (l Layout) findDialect(head []byte) (d dialect, err error) {
	if bytes.IndexByte(head, 0) >= 0 {
		return d, errNotText
	}
	if l.Columns == nil {
		d.separator = l.commonSeparator(head)
		d.margin = l.findMargin(head, d.separator)
		d.numbering = l.findNumbering(head, d)
	} else if d, err = l.findHeader(head); err != nil && d.header == nil && l.Comment != 0 {
		d, err = Layout{Columns: l.Columns}.findHeader(head) // NumPy writes its header as a comment
	}
	if err != nil {
		return d, err
	}
	d.mark = l.findMark(head, d)
	return d, nil
}

// commonSeparator returns the separator that most lines hold, or else spaces.
func (l Layout) commonSeparator(head []byte) rune {
	var lines []string
	for line := range strings.Lines(string(head)) {
		if line = strings.TrimSpace(line); line != "" && (l.Comment == 0 || !strings.HasPrefix(line, string(l.Comment))) {
			lines = append(lines, line)
		}
	}
	best, most := rune(spaces), len(lines)/2
	for _, separator := range separators {
		count := 0
		for _, line := range lines {
			if strings.ContainsRune(line, separator) && !onlySpacesDivide(line, separator) {
				count++
			}
		}
		if count > most {
			best, most = separator, count
		}
	}
	return best
}

// onlySpacesDivide reports whether a line is numbers when it is cut at white
// space but not when it is cut at separator, as "0,5 0,25" is.
func onlySpacesDivide(line string, separator rune) bool {
	isWord := func(cell string) bool {
		cell = strings.TrimSpace(cell)
		return cell != "" && !IsNumber(cell)
	}
	return strings.ContainsFunc(line, func(r rune) bool { return r != separator && (r == ' ' || r == '\t') }) &&
		!slices.ContainsFunc(strings.Fields(line), isWord) && slices.ContainsFunc(strings.Split(line, string(separator)), isWord)
}

func (l Layout) findMargin(head []byte, separator rune) int {
	margin := -1
	eachRecord(head, separator, l.Comment, func(_ int, cells []string) bool {
		if blank := slices.IndexFunc(cells, func(cell string) bool { return cell != "" }); margin < 0 || blank < margin {
			margin = blank
		}
		return margin > 0
	})
	return max(margin, 0)
}

// findHeader takes the line, split at any separator, that names the most
// columns, or as many as a title of one cell. Spaces divide a header only if nothing else does.
func (l Layout) findHeader(head []byte) (d dialect, err error) {
	columnOf, most := l.columnFinder(), 0
	for _, separator := range ",;\t| " {
		rows := 0
		eachRecord(head, separator, l.Comment, func(line int, cells []string) bool {
			var named []int
			for _, cell := range cells {
				if c := columnOf(cell); c >= 0 && !slices.Contains(named, c) {
					named = append(named, c)
				}
			}
			overTitle := len(named) == most && filled(d.header) == 1 && filled(cells) > 1
			if (len(named) > most || overTitle) && (separator != spaces || most == 0 && len(named) > 1) {
				most, d = len(named), dialect{separator: separator, header: slices.Clone(cells), headerLine: line}
			}
			rows++
			return rows <= longestTitle
		})
	}
	d.place = slices.Repeat([]int{-1}, len(l.Columns))
	for at, cell := range d.header {
		if c := columnOf(cell); c >= 0 {
			if d.place[c] >= 0 && l.Columns[c].Several {
				continue
			} else if d.place[c] >= 0 {
				return d, fmt.Errorf("line %d: two columns are named %s: %q and %q", d.headerLine, l.Columns[c].Name, d.header[d.place[c]], cell)
			}
			d.place[c], d.width = at, at+1
		}
	}
	for c, column := range l.Columns {
		if d.place[c] < 0 && column.Required {
			return d, MissingColumn{column.Name}
		}
	}
	if d.header == nil {
		return d, MissingColumn{l.Columns[0].Name}
	}
	return d, nil
}

// A MissingColumn is the error of a table that lacks a required column, or any header.
type MissingColumn struct{ Name string }

func (m MissingColumn) Error() string { return "there is no header with the column " + m.Name }

// columnFinder returns a function from a heading to its column, or -1.
func (l Layout) columnFinder() func(heading string) int {
	exact, byKey := map[string]int{}, map[string]int{}
	for c, column := range l.Columns {
		for _, name := range append([]string{column.Name}, column.Aliases...) {
			exact[name], byKey[Key(name)] = c, c
		}
	}
	return func(heading string) int {
		if c, ok := exact[heading]; ok {
			return c
		}
		key := Key(heading)
		if c, ok := byKey[key]; ok {
			return c
		}
		return slices.IndexFunc(l.Columns, func(c Column) bool { return c.Matches != nil && c.Matches(key) })
	}
}

// findMark reads the decimal mark off the first number that can be read only one way.
func (l Layout) findMark(head []byte, d dialect) (mark decimalMark) {
	eachRecord(head, d.separator, l.Comment, func(line int, cells []string) bool {
		for at, cell := range cells {
			c := slices.Index(d.place, at)
			if numeric := l.Columns == nil || c >= 0 && l.Columns[c].Numeric; numeric && line > d.headerLine && mark == unknownMark {
				mark = markOf(WithoutUnit(cell))
			}
		}
		return mark == unknownMark
	})
	return mark
}
