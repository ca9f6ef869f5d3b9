package results

import (
	"fmt"
	"io"
	"slices"

	"greensim/results/stats"
)

// maxAllPairs is the most groups of a block that are all tested against each
// other. More are tested against one, so that cost follows the number of runs.
const maxAllPairs = 20

// A Test compares a metric between two groups of a block, seed by seed.
type Test struct {
	A, B int // indexes of the block's groups; the difference is A minus B
	stats.Paired
	Holm float64 // P, corrected for the block's other tests of this metric
}

// Mark returns *, ** or *** for a corrected p-value below 0.05, 0.01 or 0.001.
// With ties the normal approximation can fall below what so few pairs could
// ever show, so the exact limit must be below the level too.
func (t Test) Mark() string {
	switch p := max(t.Holm, stats.LeastP(t.N)); {
	case p < 0.001:
		return "***"
	case p < 0.01:
		return "**"
	case p < stats.Alpha:
		return "*"
	}
	return ""
}

// MarkLegend explains Test.Mark.
const MarkLegend = "* p < 0.05, ** p < 0.01, *** p < 0.001 (Wilcoxon signed-rank test, paired by seed, with Holm's correction)"

// Reversed returns the same test as B minus A.
func (t Test) Reversed() Test {
	t.A, t.B = t.B, t.A
	t.Difference, t.Low, t.High = -t.Difference, -t.High, -t.Low
	t.MeanA, t.MeanB = t.MeanB, t.MeanA
	return t
}

// Tests tests a metric between every two of a block's groups.
func (b *Block) Tests(metric int) []Test { return b.tests(metric, 0) }

// TestsAgainst tests a metric between each other group and the baseline, which
// is always B. The correction stays that of Tests, so a pair has one p-value
// whichever baseline is picked after seeing the results.
func (b *Block) TestsAgainst(metric, baseline int) []Test {
	tests := slices.DeleteFunc(b.tests(metric, baseline), func(t Test) bool { return t.A != baseline && t.B != baseline })
	for i, t := range tests {
		if t.A == baseline {
			tests[i] = t.Reversed()
		}
	}
	return tests
}

func (b *Block) tests(metric, baseline int) []Test {
	tests, p := make([]Test, 0, b.pairs()), make([]float64, 0, b.pairs())
	add := func(i, j int) {
		paired := stats.Wilcoxon(pairBySeed(b.Groups[i], b.Groups[j], metric))
		tests, p = append(tests, Test{A: i, B: j, Paired: paired}), append(p, paired.P)
	}
	for i := range b.Groups {
		if len(b.Groups) <= maxAllPairs {
			for j := i + 1; j < len(b.Groups); j++ {
				add(i, j)
			}
		} else if i != baseline {
			add(i, baseline)
		}
	}
	for i, holm := range stats.Holm(p) {
		tests[i].Holm = holm
	}
	return tests
}

func (b *Block) pairs() int {
	n := len(b.Groups)
	if n > maxAllPairs {
		return n - 1
	}
	return n * (n - 1) / 2
}

// pairBySeed returns a metric's values at the seeds that both groups ran.
func pairBySeed(g, h *Group, metric int) (x, y []float64) {
	if slices.Equal(g.Seeds, h.Seeds) {
		return g.Values(metric), h.Values(metric)
	}
	for i, seed := range g.Seeds {
		if j, found := slices.BinarySearch(h.Seeds, seed); found {
			x, y = append(x, g.Values(metric)[i]), append(y, h.Values(metric)[j])
		}
	}
	return x, y
}

// Notices returns what a reader must know before trusting the tests.
func (a *Analysis) Notices() []string {
	var tooFew, uneven, crowded []*Block
	for _, b := range a.Blocks {
		if len(b.Groups) < 2 {
			continue
		}
		if b.mostPairs() < stats.PairsNeeded(b.pairs()) {
			tooFew = append(tooFew, b)
		}
		if slices.ContainsFunc(b.Groups, func(g *Group) bool { return !slices.Equal(g.Seeds, b.Groups[0].Seeds) }) {
			uneven = append(uneven, b)
		}
		if len(b.Groups) > maxAllPairs {
			crowded = append(crowded, b)
		}
	}
	var notices []string
	if len(tooFew) > 0 {
		b := tooFew[0]
		notices = append(notices, fmt.Sprintf("Too few seeds for any difference to be significant in %s: comparing %d values of %s needs at least %d seeds, not %d.",
			nameBlocks(tooFew), len(b.Groups), a.Keys[a.By], stats.PairsNeeded(b.pairs()), b.mostPairs()))
	}
	if len(uneven) > 0 {
		notices = append(notices, fmt.Sprintf("Runs are missing in %s: each test uses only the seeds that both sides have, and n says how many pairs that is.",
			nameBlocks(uneven)))
	}
	if len(crowded) > 0 {
		notices = append(notices, fmt.Sprintf("There are more than %d values of %s in %s: each is tested only against the baseline, by default the first.",
			maxAllPairs, a.Keys[a.By], nameBlocks(crowded)))
	}
	return notices
}

// mostPairs bounds the pairs of any test by the seeds of the second-largest group.
func (b *Block) mostPairs() int {
	most, second := 0, 0
	for _, g := range b.Groups {
		most, second = max(most, len(g.Seeds)), max(second, min(most, len(g.Seeds)))
	}
	return second
}

func nameBlocks(blocks []*Block) string {
	if len(blocks) == 1 {
		return fmt.Sprintf("%q", blocks[0].Name)
	}
	return fmt.Sprintf("%q and %d more", blocks[0].Name, len(blocks)-1)
}

// writeTests writes rows of tests.csv: the given metrics, and the tests that choose returns.
func (a *Analysis) writeTests(w io.Writer, metrics []int, choose func(*Block, int) []Test) error {
	t := NewTableWriter(w, testColumns(a.withoutBy(a.Keys)))
	for _, b := range a.Blocks {
		for _, m := range metrics {
			for _, test := range choose(b, m) {
				t.texts(b.Labels...)
				t.texts(a.Metrics[m].Name, b.Groups[test.A].Label, b.Groups[test.B].Label)
				t.floats(float64(test.N), test.Difference, test.Low, test.High, test.P, test.Holm)
				t.EndRow()
			}
		}
	}
	return t.Flush()
}
