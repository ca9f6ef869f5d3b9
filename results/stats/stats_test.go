package stats

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// fromR returns the lists of numbers on each line of that name in testdata/values.txt.
func fromR(t *testing.T, name string) (cases [][][]float64) {
	text, err := os.ReadFile("testdata/values.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		rest, ok := strings.CutPrefix(line, name+" |")
		if !ok {
			continue
		}
		var lists [][]float64
		for list := range strings.SplitSeq(rest, "|") {
			var numbers []float64
			for _, word := range strings.Fields(list) {
				x, err := strconv.ParseFloat(word, 64)
				if err != nil {
					t.Fatal(err)
				}
				numbers = append(numbers, x)
			}
			lists = append(lists, numbers)
		}
		cases = append(cases, lists)
	}
	if len(cases) == 0 {
		t.Fatalf("no %s cases", name)
	}
	return cases
}

func near(got, want []float64, relative, absolute float64) bool {
	return slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) <= relative*math.Abs(y)+absolute })
}

func TestDescribeAgreesWithR(t *testing.T) {
	for _, c := range fromR(t, "describe") {
		d := new(Describer).Describe(c[0])
		if got := []float64{d.Mean, d.SD, d.Median, d.Low, d.High, d.ShapiroP}; !near(got, c[1], 1e-8, 0) {
			t.Errorf("%d values: got %v, R has %v", len(c[0]), got, c[1])
		}
	}
}

func TestWilcoxonAgreesWithR(t *testing.T) {
	for _, name := range []string{"plain", "ties", "zeros"} {
		for _, c := range fromR(t, name) {
			w, want := Wilcoxon(c[0], c[1]), c[2]
			if !near([]float64{w.P}, want[:1], 1e-9, 0) || !near([]float64{w.Difference}, want[1:2], 0, 1e-12) {
				t.Errorf("%s, %d pairs: got %+v, R has %v", name, w.N, w, want)
			}
			// R's interval leaves equal pairs out; ours keeps them.
			if name != "zeros" && !near([]float64{w.Low, w.High}, want[2:], 0, 1e-8) {
				t.Errorf("%s, %d pairs: got %+v, R has the interval %v", name, w.N, w, want[2:])
			}
		}
	}
}

func TestHolmAgreesWithR(t *testing.T) {
	for _, c := range fromR(t, "holm") {
		got := Holm(append(c[0], math.NaN()))
		if n := len(c[0]); !near(got[:n], c[1], 1e-12, 0) || !math.IsNaN(got[n]) {
			t.Errorf("got %v, R has %v", got, c[1])
		}
	}
}

func TestRoundingIsNoDifference(t *testing.T) {
	a, b := make([]float64, 20), make([]float64, 20)
	for i := range a {
		a[i] = 0.1538 * float64(i+1)
		b[i] = a[i] * (1 + 1e-13)
	}
	if w := Wilcoxon(a, b); w != (Paired{N: 20, P: 1, MeanA: w.MeanA, MeanB: w.MeanB}) {
		t.Errorf("got %+v", w)
	}
}

func TestRoundingDoesNotBreakTies(t *testing.T) {
	tenths := Wilcoxon([]float64{0.3, 0.2, 0.7, 1.1, 0.5, 0.9, 0.1}, []float64{0.2, 0.1, 0.6, 0.9, 0.6, 0.5, 0.3})
	whole := Wilcoxon([]float64{3, 2, 7, 11, 5, 9, 1}, []float64{2, 1, 6, 9, 6, 5, 3})
	if tenths.P != whole.P {
		t.Errorf("p is %v in tenths and %v in whole numbers", tenths.P, whole.P)
	}
}

func TestLargeCountsThatDifferByOneDiffer(t *testing.T) {
	if w := Wilcoxon([]float64{1e13 + 1}, []float64{1e13}); w.Difference != 1 {
		t.Errorf("got %+v", w)
	}
}

func TestEqualPairsCountInTheEstimate(t *testing.T) {
	a := make([]float64, 50)
	a[0] = 5
	if w := Wilcoxon(a, make([]float64, 50)); w != (Paired{N: 50, P: 1, MeanA: 0.1}) {
		t.Errorf("got %+v", w)
	}
}

func TestTooFewValues(t *testing.T) {
	nan := math.NaN()
	if w := Wilcoxon([]float64{2, 4, 6, 8, 10, nan}, []float64{1, 2, 3, 4, 5, 6}); w.N != 5 || w.P != 0.0625 || !math.IsNaN(w.Low) {
		t.Errorf("five pairs: %+v", w)
	}
	if w := Wilcoxon([]float64{nan}, []float64{1}); w.N != 0 || !math.IsNaN(w.P) {
		t.Errorf("no pairs: %+v", w)
	}
	if d := new(Describer).Describe([]float64{nan, 3}); d.Count != 1 || d.Mean != 3 || !math.IsNaN(d.SD) || !math.IsNaN(d.Low) {
		t.Errorf("one value: %+v", d)
	}
	if d := new(Describer).Describe(slices.Repeat([]float64{0.1}, 50)); d.Mean != 0.1 || d.SD != 0 || !math.IsNaN(d.ShapiroP) {
		t.Errorf("equal values: %+v", d)
	}
	if one, ten := PairsNeeded(1), PairsNeeded(10); one != 6 || ten != 9 { // 2/2^6 and 10 x 2/2^9 are the first below 0.05
		t.Errorf("one test needs %d pairs and ten need %d", one, ten)
	}
}

func TestWalshAveragesMatchTheFullList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := Sorted(rapid.SliceOfN(rapid.Float64Range(-1e6, 1e6), 1, 20).Draw(t, "x"))
		var all []float64
		for i := range x {
			for j := range i + 1 {
				all = append(all, (x[i]+x[j])/2)
			}
		}
		slices.Sort(all)
		for i, want := range all {
			if got := walshAverages(x).nth(i + 1); got != want {
				t.Fatalf("average %d is %v, want %v", i+1, got, want)
			}
		}
	})
}
