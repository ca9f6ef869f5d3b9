package results

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestMeansHaveTheDigitsThatTellThemApart(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		means, margins []float64
		want           []string
	}{
		{[]float64{1.20271, 1.20312}, []float64{4.5e-5, 1e-4}, []string{"1.20271 ± 0.00005", "1.20312 ± 0.00010"}},
		{[]float64{675.4, 1248, 0}, []float64{606.2, 312, 0}, []string{"675 ± 606", "1248 ± 312", "0"}},
		{[]float64{250, 0.0123}, []float64{10, 0.002}, []string{"250.0 ± 10.0", "0.012 ± 0.002"}},
		{[]float64{1.23456, nan}, []float64{nan, nan}, []string{"1.235", "-"}},
		{[]float64{2.5271, 1.80034, 1.5, 1.25}, []float64{0.021, 0.0003, 0, 1e-15}, []string{"2.527 ± 0.021", "1.8003 ± 0.0003", "1.500", "1.250"}},
		{[]float64{1.5}, []float64{1e-13}, []string{"1.500"}},
	} {
		if got := withMargins(c.means, c.margins); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestLaTeXPutsComparisonsInOneTableAPage(t *testing.T) {
	for loads, tables := range map[int]int{2: 1, 14: 2} {
		f, one := &Folder{}, sweep(2)
		for load := range loads {
			for _, run := range one.Runs {
				run.Varied = []Setting{{"workload.load", strings.Repeat("1", load+1)}}
				f.Runs = append(f.Runs, run)
			}
		}
		out, _ := compared(t, f, CompareOptions{Format: "latex"})
		wantParts(t, out, "workload.load & scheduler & seeds & total energy kwh (u)", "\\hline\n11 & a & 2 &", "\n & b & 2 &")
		if got := strings.Count(out, `\begin{table*}`); got != tables {
			t.Errorf("%d loads give %d tables, want %d", loads, got, tables)
		}
	}
}
