package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"greensim/results"
	"greensim/results/chart"
	"greensim/results/grid"
	"greensim/results/stats"
)

const readingAdvice = "Box plots show the spread over seeds: a box holds the middle half of the runs and its line is the median; dots are outliers, and the figures give the whole range. " +
	"Matrices show how far the row's mean is from the column's: dark cells are significantly lower, light cells higher, and white cells neither. " +
	results.MarkLegend + "."

// addBlocks gives each block a section. If the charts would be too many, it
// drops first those of the lesser metrics, then those of the later blocks.
func (s sweep) addBlocks(p *page) {
	blocks := s.Blocks[:min(len(s.Blocks), maxBlocks)]
	if len(blocks) < len(s.Blocks) {
		p.Notices = append(p.Notices, fmt.Sprintf("Only the first %d of %d comparisons have a section. %s", len(blocks), len(s.Blocks), narrowingAdvice))
	}
	var tables, leading, rest []part
	for _, b := range blocks {
		first, others := s.metricsOf(b.Groups)
		tables = append(tables, s.blockTables(b, first, others)...)
		leading = append(leading, s.summaryFigures(b, first), s.metricFigures(b, first))
		rest = append(rest, s.metricFigures(b, others))
	}
	if trim(maxFigures, leading, rest) {
		p.Notices = append(p.Notices, "To keep this file small, some charts are left out; the tables have every metric. "+narrowingAdvice)
	}
	for i, b := range blocks {
		leading[2*i+1].Heading, leading[2*i+1].Text = "Distributions and significance", readingAdvice
		rest[i].Heading, rest[i].Folded = "Distributions and significance of the other metrics", true
		p.add(b.Name, tables[2*i], tables[2*i+1], leading[2*i], leading[2*i+1], rest[i])
	}
}

// trim empties the parts, taken in order, from the first that would bring the
// figures past the limit. It reports whether any were lost.
func trim(limit int, tiers ...[]part) (lost bool) {
	for _, parts := range tiers {
		for i := range parts {
			if limit -= len(parts[i].Figures); limit < 0 && len(parts[i].Figures) > 0 {
				parts[i].Figures, lost = nil, true
			}
		}
	}
	return lost
}

// blockTables returns the table of the leading metrics, and those of the rest, folded.
func (s sweep) blockTables(b *results.Block, leading, rest []int) []part {
	const maxRows, maxColumns = 100, 5
	table := func(metrics []int) grid.Grid {
		t := s.MarkedTable(b, metrics, 0)
		if t.Title = ""; len(t.Rows) > maxRows {
			t.Note += fmt.Sprintf(" %d more rows are in %s.", len(t.Rows)-maxRows, results.SummaryFile)
			t.Rows = t.Rows[:maxRows]
		}
		return t
	}
	others := part{Heading: "Means of the other metrics", Folded: true}
	for metrics := range slices.Chunk(rest, maxColumns) {
		t := table(metrics)
		t.Note = ""
		others.Tables = append(others.Tables, t)
	}
	first := part{Tables: []grid.Grid{table(leading)}}
	if len(b.Groups) > maxGroups {
		first.Text = fmt.Sprintf("The charts show the first %d of %d values of %s. %s", maxGroups, len(b.Groups), s.Keys[s.By], narrowingAdvice)
	}
	return []part{first, others}
}

// charted returns the groups of a block that fit in a chart, and their names.
func charted(b *results.Block) (groups []*results.Group, names []string) {
	groups = b.Groups[:min(len(b.Groups), maxGroups)]
	for _, g := range groups {
		names = append(names, cmp.Or(g.Label, "(not set)"))
	}
	return groups, names
}

func (s sweep) summaryFigures(b *results.Block, metrics []int) part {
	return part{Figures: append(s.relativeFigures(b, metrics), s.tradeOffFigures(b)...)}
}

func (s sweep) relativeFigures(b *results.Block, metrics []int) (figures []*figure) {
	const maxBars = 42 // with the gaps between clusters, what fits across a page
	groups, names := charted(b)
	if len(groups) < 2 {
		return nil
	}
	var titles []string
	var ratios [][]float64
	for _, m := range metrics {
		cluster := make([]float64, len(groups))
		for i, summary := range s.Summaries(b, m)[:len(groups)] {
			cluster[i] = summary.Ratio
		}
		if slices.ContainsFunc(cluster, func(x float64) bool { return !math.IsNaN(x) }) {
			titles, ratios = append(titles, s.Metrics[m].Words()), append(ratios, cluster)
		}
	}
	each := maxBars / (len(groups) + 1)
	for from := 0; from < len(titles); from += each {
		to := min(from+each, len(titles))
		figures = append(figures, newFigure(b.Name, "Relative results", "Each mean as a share of the greatest. Metrics that are 0 throughout are left out.",
			chart.Relative(titles[from:to], names, ratios[from:to]).Wide()))
	}
	return figures
}

// tradeOffFigures plots the first headline time against the first headline energy.
func (s sweep) tradeOffFigures(b *results.Block) (figures []*figure) {
	headline := s.Headline(b.Groups)
	energy := slices.IndexFunc(headline, func(m int) bool { return s.Metrics[m].Unit == "kWh" })
	time := slices.IndexFunc(headline, func(m int) bool { return s.Metrics[m].Unit == "s" })
	if energy < 0 || time < 0 {
		return nil
	}
	energy, time = headline[energy], headline[time]
	groups, names := charted(b)
	clouds := make([]chart.Series, len(groups))
	for i, g := range groups {
		clouds[i].Name = names[i]
		for seed := range g.Seeds {
			clouds[i].Points = append(clouds[i].Points, chart.At(g.Values(energy)[seed], g.Values(time)[seed]))
		}
	}
	for some := range slices.Chunk(clouds, chart.MaxSeries) {
		figures = append(figures, newFigure(b.Name, "Energy against "+s.Metrics[time].Words(),
			"Small markers are runs, large ones means. Towards the lower left is better.",
			chart.Clouds(chart.Axis{Label: s.Metrics[energy].Label()}, chart.Axis{Label: s.Metrics[time].Label(), MayBeLog: true}, some).Wide()))
	}
	return figures
}

// metricFigures returns a distribution and a significance matrix for each metric that varies.
func (s sweep) metricFigures(b *results.Block, metrics []int) (p part) {
	groups, names := charted(b)
	for _, m := range varying(groups, metrics) {
		samples, ranges := make([][]float64, len(groups)), make([]string, len(groups))
		for i, g := range groups {
			if samples[i] = stats.Sorted(g.Values(m)); len(samples[i]) > 0 {
				ends := []string{results.Rounded(samples[i][0], 4), results.Rounded(slices.Max(samples[i]), 4)}
				ranges[i] = strings.Join(slices.Compact(ends), " to ")
			}
		}
		metric := s.Metrics[m]
		p.Figures = append(p.Figures, newFigure(b.Name, metric.Name, "", chart.Boxes(chart.Axis{Label: metric.Label(), MayBeLog: true}, names, ranges, samples)))
		if len(groups) > 1 {
			p.Figures = append(p.Figures, newFigure(b.Name, metric.Name+": row against column", "", chart.Matrix(names, s.significance(b, m, len(groups)))))
		}
	}
	return p
}

// significance returns the tests among a block's first n groups.
func (s sweep) significance(b *results.Block, metric, n int) [][]chart.Cell {
	cells := make([][]chart.Cell, n)
	for i := range cells {
		cells[i] = slices.Repeat([]chart.Cell{{Text: "no test"}}, n)
	}
	for _, test := range b.Tests(metric) {
		if test.A >= n || test.B >= n || test.N == 0 {
			continue
		}
		for _, t := range []results.Test{test, test.Reversed()} {
			cell := chart.Cell{Text: results.Change(t.MeanA, t.MeanB) + t.Mark()}
			if t.Mark() != "" {
				cell.Sign = cmp.Or(cmp.Compare(t.Difference, 0), cmp.Compare(t.MeanA, t.MeanB))
			}
			cells[t.A][t.B] = cell
		}
	}
	return cells
}
