package results

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"greensim/results/grid"
)

// CompareOptions shape a comparison. Every field may be left empty.
type CompareOptions struct {
	By       string    // the key whose values are compared; by default the folder's own
	Baseline string    // the value that the others are tested against; by default all pairs are listed
	Format   string    // one of CompareFormats; by default a table
	Metrics  []string  // by default the headline ones, or all in CSV
	Notices  io.Writer // told of too few seeds and of missing runs
}

// CompareFormats lists the formats of WriteComparison.
func CompareFormats() []string { return []string{"table", "csv", "markdown", "latex"} }

// WriteComparison writes, for each block, the means with significance marks and
// then the tests behind them. LaTeX has only the means, and CSV only the tests,
// in the columns of tests.csv.
func (f *Folder) WriteComparison(w io.Writer, options CompareOptions) error {
	format := strings.ToLower(cmp.Or(options.Format, "table"))
	if !slices.Contains(CompareFormats(), format) {
		return unknownName("format", options.Format, CompareFormats())
	}
	a, err := f.Analyse(options.By)
	if err != nil {
		return err
	}
	c, err := newComparison(a, options)
	if err != nil {
		return err
	}
	if options.Notices != nil {
		for _, notice := range c.notices() {
			fmt.Fprintln(options.Notices, notice)
		}
	}
	if format == "csv" {
		if c.metrics == nil {
			c.metrics = a.allMetrics()
		}
		return a.writeTests(w, c.metrics, c.tests)
	}
	tables := c.meansAndTests
	if format == "latex" {
		tables = c.printedTables
	}
	render := map[string]func(grid.Grid) string{"table": grid.Grid.Text, "markdown": grid.Grid.Markdown, "latex": grid.Grid.LaTeX}
	out := bufio.NewWriter(w)
	writeGrids(out, tables(), render[format])
	return out.Flush()
}

type comparison struct {
	*Analysis
	baseline string // as the runs spell it; empty for none
	metrics  []int  // nil for the default
}

func newComparison(a *Analysis, options CompareOptions) (*comparison, error) {
	metrics, err := a.FindMetrics(options.Metrics)
	c := &comparison{Analysis: a, metrics: metrics}
	if err != nil || options.Baseline == "" {
		return c, err
	}
	c.baseline, err = a.findLabel(a.By, options.Baseline)
	return c, err
}

func (c *comparison) shown(b *Block) []int {
	if c.metrics == nil {
		return c.Headline(b.Groups)
	}
	return c.metrics
}

func (c *comparison) meansAndTests() (grids []grid.Grid) {
	for _, b := range c.Blocks {
		metrics := c.shown(b)
		grids = append(grids, c.MarkedTable(b, metrics, c.marksAgainst(b)))
		if tests := c.testsTable(b, metrics); len(tests.Rows) > 0 {
			grids = append(grids, tests)
		}
	}
	return grids
}

// marksAgainst returns the index of the block's baseline: the first group if
// none was asked for, and -1 if the block lacks it.
func (c *comparison) marksAgainst(b *Block) int {
	if c.baseline == "" {
		return 0
	}
	return slices.IndexFunc(b.Groups, func(g *Group) bool { return g.Label == c.baseline })
}

func (c *comparison) tests(b *Block, metric int) []Test {
	if c.baseline == "" {
		return b.Tests(metric)
	}
	if baseline := c.marksAgainst(b); baseline >= 0 {
		return b.TestsAgainst(metric, baseline)
	}
	return nil
}

func (c *comparison) notices() []string {
	notices := c.Notices()
	if len(c.Blocks) == len(c.Groups) {
		notices = append(notices, fmt.Sprintf("There is nothing to test: no two runs differ only in %s. Name another key with --by (%s).",
			c.Keys[c.By], strings.Join(c.withoutBy(c.Keys), ", ")))
	}
	if lacking := slices.DeleteFunc(slices.Clone(c.Blocks), func(b *Block) bool { return c.marksAgainst(b) >= 0 }); len(lacking) > 0 {
		notices = append(notices, fmt.Sprintf("The baseline %q has no runs in %s, so nothing is tested there.", c.baseline, nameBlocks(lacking)))
	}
	return notices
}

// MarkedTable returns a block's means with their intervals, marked where they
// differ significantly from those of the baseline group, unless that is -1.
func (a *Analysis) MarkedTable(b *Block, metrics []int, baseline int) grid.Grid {
	table := grid.Grid{
		Title:  b.Name,
		Header: append([]string{a.Keys[a.By], "seeds"}, a.names(metrics)...),
		Labels: 1,
		Note:   "Means ± 95% intervals.",
	}
	for _, g := range b.Groups {
		table.Rows = append(table.Rows, grid.Cells(g.Label, strconv.Itoa(len(g.Seeds))))
	}
	for _, m := range metrics {
		means, margins := make([]float64, len(b.Groups)), make([]float64, len(b.Groups))
		for i, g := range b.Groups {
			d := a.Describe(g, m)
			means[i], margins[i] = d.Mean, d.High-d.Mean
		}
		for i, text := range withMargins(means, margins) {
			table.Rows[i] = append(table.Rows[i], grid.Cell{Text: text})
		}
	}
	if baseline >= 0 && len(b.Groups) > 1 {
		table.Note += fmt.Sprintf(" Difference from %s: %s.", b.Groups[baseline].Label, MarkLegend)
		for column, m := range metrics {
			for _, t := range b.TestsAgainst(m, baseline) {
				table.Rows[t.A][2+column].Mark = t.Mark()
			}
		}
	}
	return table
}

func (c *comparison) testsTable(b *Block, metrics []int) grid.Grid {
	table := grid.Grid{
		Title:  b.Name + ": a minus b, paired by seed",
		Header: []string{"metric", "a", "b", "n", "median_difference", "95% interval", "change in mean", "p_value", "p_holm"},
		Labels: 3,
	}
	for _, m := range metrics {
		for _, t := range c.tests(b, m) {
			interval := missing
			if exists(t.Low) {
				interval = Rounded(t.Low, 4) + " to " + Rounded(t.High, 4)
			}
			row := grid.Cells(c.Metrics[m].Name, b.Groups[t.A].Label, b.Groups[t.B].Label, strconv.Itoa(t.N), signed(t.Difference, 4),
				interval, Change(t.MeanA, t.MeanB), Rounded(t.P, 2))
			table.Rows = append(table.Rows, append(row, grid.Cell{Text: Rounded(t.Holm, 2), Mark: t.Mark()}))
		}
	}
	return table
}
