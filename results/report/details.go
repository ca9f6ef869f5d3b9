package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"greensim/internal/plural"
	"greensim/results"
	"greensim/results/chart"
	"greensim/results/grid"
	"greensim/results/stats"
)

// detailSection charts a detail table. One that it does not know is drawn over
// time if it starts with time_s, and otherwise as distributions.
func detailSection(dir string, table results.Table, outages []chart.Stretch) (title string, parts []part, err error) {
	s := newSheet(dir, table)
	s.outages = outages
	title = strings.TrimSuffix(sentence(strings.ReplaceAll(s.name(), "_", " ")), ".")
	draw := sheet.distributions
	switch {
	case len(s.measures) == 0:
		return title, nil, nil
	case s.hasFailures():
		draw = sheet.listFailures
	case s.hasJobs():
		draw = sheet.timeline
	case table.File == "links.csv":
		draw = sheet.links
	case table.File == "temperatures.csv" && s.column("rack") >= 0 && s.column("height") >= 0:
		draw = sheet.racks
	case table.File == "servers.csv":
		draw = loaded(sheet.profiles)
	case table.File == "flow_sizes.csv":
		draw = loaded(sheet.bySize)
	case table.Columns[s.measures[0]].Name == "time_s" && s.measures[0] == 0:
		draw = loaded(sheet.overTime)
		if table.File == "series.csv" {
			title = "Over time"
		}
	}
	if parts, err = draw(s); err != nil {
		parts = nil
	}
	return title, parts, err
}

func loaded(draw func(sheet, columns) part) func(sheet) ([]part, error) {
	return func(s sheet) ([]part, error) {
		all, err := s.load()
		if err != nil || len(all.category) == 0 {
			return nil, err
		}
		return []part{draw(s, all)}, nil
	}
}

// A flat lists the columns that have one value throughout, which need no chart.
type flat []string

// takes reports whether a column whose values span low to high needs no chart, and notes it if so.
func (f *flat) takes(c results.Column, low, high float64) bool {
	const noise = 1e-8 // a series divides the differences of long sums
	if high-low <= noise*math.Abs(high) {
		*f = append(*f, c.Name+" = "+results.Rounded(low, 6))
	}
	return !(high-low > noise*math.Abs(high))
}

func (f *flat) takesAll(c results.Column, values []float64) bool {
	sorted := stats.Sorted(values)
	return len(sorted) == 0 || f.takes(c, sorted[0], sorted[len(sorted)-1])
}

func (f flat) String() string {
	if f == nil {
		return ""
	}
	return " The same throughout: " + strings.Join(f, ", ") + "."
}

func points(x, y []float64) []chart.Point {
	all := make([]chart.Point, len(x))
	for i := range all {
		all[i] = chart.At(x[i], y[i])
	}
	return all
}

// overTime draws the powers together, the temperatures together, and every other series alone.
func (s sheet) overTime(all columns) (p part) {
	var same flat
	x := chart.Axis{Label: s.Columns[0].Label(), Tight: true, FromZero: true, Shaded: s.outages}
	series := func(c int) []chart.Point { return thinned(points(all.values[0], all.values[c]), maxLinePoints) }
	var powers, temperatures []chart.Series
	var others []*figure
	for _, c := range s.measures[1:] {
		if !slices.ContainsFunc(all.values[c], func(x float64) bool { return !math.IsNaN(x) }) {
			continue // of a feature that the run does not use
		}
		if column := s.Columns[c]; column.Unit == "W" {
			powers = append(powers, chart.Series{Name: column.Words(), Points: series(c)})
		} else if column.Unit == "°C" {
			temperatures = append(temperatures, chart.Series{Name: column.Words(), Points: series(c)})
		} else if !same.takesAll(column, all.values[c]) {
			others = append(others, newFigure("over time", column.Name, sentence(column.Help),
				chart.Lines(x, chart.Axis{Label: column.Label(), FromZero: true}, []chart.Series{{Points: series(c)}})))
		}
	}
	for some := range slices.Chunk(powers, chart.MaxSeries) {
		p.Figures = append(p.Figures, newFigure("over time", "Power", "", chart.Lines(x, chart.Axis{Label: "power (W)", FromZero: true}, some).Wide()))
	}
	for some := range slices.Chunk(temperatures, chart.MaxSeries) {
		p.Figures = append(p.Figures, newFigure("over time", "Temperature", "", chart.Lines(x, chart.Axis{Label: "temperature (°C)"}, some).Wide()))
	}
	p.Figures, p.Text = append(p.Figures, others...), plural.Count(len(all.category), "sample")+"."
	if n := stride(len(all.category), maxLinePoints); n > 1 {
		p.Text += fmt.Sprintf(" Lines are means of %d samples, and pale bands their extremes.", n)
	}
	p.Text += same.String()
	return p
}

// profiles draws a bar for each server, for each measure, with load first.
func (s sheet) profiles(all columns) (p part) {
	var same flat
	n := len(all.category)
	step := stride(n, maxBarPoints)
	for _, c := range s.measures {
		column := s.Columns[c]
		if same.takesAll(column, all.values[c]) {
			continue
		}
		series := make([]chart.Series, len(all.categories))
		for k, name := range all.categories {
			bars := make([]chart.Point, (n+step-1)/step*step)
			for i := range bars {
				if bars[i] = chart.At(float64(i), math.NaN()); i < n && all.category[i] == k {
					bars[i].Y = all.values[c][i]
				}
			}
			series[k] = chart.Series{Name: name, Points: thinned(bars, maxBarPoints)}
		}
		bars := chart.Profile(chart.Axis{Label: "server", Tight: true}, chart.Axis{Label: column.Label(), FromZero: true}, float64(step), series)
		at := len(p.Figures)
		if column.Name == "mean_load" {
			at = 0
		}
		p.Figures = slices.Insert(p.Figures, at, newFigure("servers", column.Name, sentence(column.Help), bars))
	}
	p.Text = plural.Count(n, "server") + ", in the order of " + s.File + "."
	if step > 1 {
		p.Text += fmt.Sprintf(" A bar is the mean of %d servers, and its pale top their greatest.", step)
	}
	p.Text += same.String()
	return p
}

// bySize lists the ranges of size and, if there are several, draws each measure
// against their upper ends: the lower may be 0, which a log scale lacks.
func (s sheet) bySize(all columns) (p part) {
	var table grid.Grid
	table.Rows = make([][]grid.Cell, len(all.category))
	for _, c := range s.measures {
		table.Header = append(table.Header, s.Columns[c].Name)
		for i, value := range all.values[c] {
			table.Rows[i] = append(table.Rows[i], grid.Cell{Text: brief(value)})
		}
	}
	p.Text, p.Tables = "Flows by range of size.", []grid.Grid{table}
	if len(s.measures) < 3 || len(table.Rows) == 1 {
		return p
	}
	var same flat // the table shows them
	first, x := s.measures[1], chart.Axis{Label: "upper end of the range of size (B)", MayBeLog: true}
	for _, c := range s.measures[2:] {
		if same.takesAll(s.Columns[c], all.values[c]) {
			continue
		}
		series := make([]chart.Series, len(all.categories))
		for i, point := range points(all.values[first], all.values[c]) {
			k := all.category[i]
			series[k] = chart.Series{Name: all.categories[k], Points: append(series[k].Points, point)}
		}
		for _, one := range series {
			slices.SortStableFunc(one.Points, func(p, q chart.Point) int { return cmp.Compare(p.X, q.X) })
		}
		p.Figures = append(p.Figures, newFigure("by size", s.Columns[c].Name, sentence(s.Columns[c].Help), curveChart(x, s.Columns[c], series)))
	}
	return p
}
