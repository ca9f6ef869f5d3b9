package graphfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"greensim/internal/texttable"
)

var (
	number = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	// The headings of the columns that hold an edge's two ends.
	fromHeading = regexp.MustCompile(`^(?i)((source|src|from|start)[ _]?(node|switch|device|id|name)?|(node|switch|device|end|endpoint)[ _]?[1a]|u)$`)
	toHeading   = regexp.MustCompile(`^(?i)((target|dst|dest|destination|to|end)[ _]?(node|switch|device|id|name)?|(node|switch|device|end|endpoint)[ _]?[2bz]|v)$`)
	// One entry of a Python dictionary, which may be wrapped as np.float64(1).
	dictionaryEntry = regexp.MustCompile(`['"]([^'"]+)['"]\s*:\s*(?:np\.\w+\()?(?:'([^']*)'|"([^"]*)"|([^,})]*))`)
)

// A row is a line of an edge list that is not blank or a comment.
type row struct {
	line       int
	cells      []string
	dictionary Attributes
	table      *texttable.Reader // knows the file's decimal mark
}

// value returns a cell that is not a node, with any number in it spelt plainly.
func (r row) value(cell string) (string, error) {
	digits := texttable.WithoutUnit(cell)
	if !texttable.IsNumber(digits) {
		return cell, nil
	}
	x, err := r.table.Number(digits)
	if plain, plainErr := strconv.ParseFloat(digits, 64); err == nil && plainErr == nil && plain == x {
		return cell, nil
	}
	return strconv.FormatFloat(x, 'f', -1, 64) + cell[len(digits):], err
}

// columns says what the cells of a row mean.
type columns struct {
	from, to int
	names    []string
}

// readEdgeList reads one edge a line. A header names the columns, and any title
// above it is skipped. With none they are two nodes, a rate and a delay.
func (d *Document) readEdgeList(text string) error {
	if !utf8.ValidString(text) {
		return errors.New("it is not in UTF-8: save it again in that encoding")
	}
	rows, err := splitRows(text)
	if err != nil {
		return err
	}
	layout := columns{from: 0, to: 1, names: []string{"", "", "rate", "delay"}}
	const longestTitle = 20
	for i, r := range rows[:min(len(rows), longestTitle)] {
		if header, ok := headerOf(r.cells); ok && (i == 0 || !couldBeEdge(rows[0].cells, len(r.cells))) {
			layout, rows = header, rows[i+1:]
			break
		}
	}
	if len(rows) > 0 && rows[0].table.IsSeparated() && texttable.MayNumberColumns(rows[0].cells) {
		d.Notes = append(d.Notes, fmt.Sprintf("line %d is read as an edge from node 0 to node 1; remove it if it only numbers the columns", rows[0].line))
	}
	for _, r := range rows {
		if err := d.addRow(r, layout); err != nil {
			return fmt.Errorf("line %d: %w", r.line, err)
		}
	}
	// A list does not say whether it is directed. If every edge has its
	// reverse it is, and otherwise an edge that repeats is a parallel cable.
	pairs := len(slices.DeleteFunc(d.reverses(), func(first int) bool { return first < 0 }))
	if loops := d.countLoops(); 2*pairs+loops < len(d.Edges) {
		for i := range d.Edges {
			d.Edges[i].directed = false
		}
	}
	return nil
}

func (d *Document) countLoops() (loops int) {
	for _, e := range d.Edges {
		if e.From == e.To {
			loops++
		}
	}
	return loops
}

// couldBeEdge tells an edge, in a table that wide, from a title, which has an
// empty cell or a phrase where a node would be.
func couldBeEdge(cells []string, width int) bool {
	return len(cells) == width && !slices.ContainsFunc(cells[:2], func(cell string) bool {
		return cell == "" || strings.ContainsAny(cell, " :")
	})
}

func headerOf(cells []string) (columns, bool) {
	from, to := slices.IndexFunc(cells, fromHeading.MatchString), slices.IndexFunc(cells, toHeading.MatchString)
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = width.Fold.String(cell) // a unit may be in full-width brackets
	}
	return columns{from, to, names}, from >= 0 && to >= 0
}

func (d *Document) addRow(r row, layout columns) error {
	if len(r.cells) <= max(layout.from, layout.to) || r.cells[layout.from] == "" || r.cells[layout.to] == "" {
		return fmt.Errorf("an edge needs two nodes, but this line is %.60q", strings.Join(r.cells, " "))
	}
	e := Edge{From: d.node(r.cells[layout.from]), To: d.node(r.cells[layout.to]), Attributes: r.dictionary, Line: r.line, directed: true}
	for i, cell := range r.cells {
		switch {
		case i == layout.from || i == layout.to || cell == "":
		case i >= len(layout.names):
			return fmt.Errorf("%.60q is in a column with no name: the file needs a header such as source,target,rate,delay", cell)
		default:
			value, err := r.value(cell)
			if err != nil {
				return fmt.Errorf("%s: %w", layout.names[i], err)
			}
			e.Attributes = append(e.Attributes, Attribute{layout.names[i], value})
		}
	}
	return d.addEdge(e)
}

// splitRows cuts text into cells, at spaces or at the separator of a CSV file.
func splitRows(text string) ([]row, error) {
	var plain strings.Builder
	var dictionaries []Attributes // by line
	for line := range strings.Lines(text) {
		if len(dictionaries) > 2*MaxEdges {
			return nil, fmt.Errorf("it is too large: the limit is %d edges", MaxEdges)
		}
		rest, dictionary := cutDictionary(strings.TrimSuffix(line, "\n"))
		dictionaries = append(dictionaries, dictionary)
		plain.WriteString(rest + "\n")
	}
	table, err := texttable.New(strings.NewReader(plain.String()), texttable.Layout{Comment: '#'})
	if err != nil {
		return nil, err
	}
	var rows []row
	for table.Next() {
		rows = append(rows, row{table.Line(), slices.Clone(table.Cells()), dictionaries[table.Line()-1], table})
	}
	return rows, table.Err()
}

// cutDictionary takes off the attributes that networkx writes after an edge.
func cutDictionary(line string) (rest string, dictionary Attributes) {
	brace := strings.IndexByte(line, '{')
	if brace < 0 || !strings.HasSuffix(strings.TrimSpace(line), "}") {
		return line, nil
	}
	for _, m := range dictionaryEntry.FindAllStringSubmatch(line[brace:], -1) {
		dictionary = append(dictionary, Attribute{m[1], m[2] + m[3] + m[4]})
	}
	return line[:brace], dictionary
}
