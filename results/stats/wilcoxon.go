package stats

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

const maxExactPairs = 50

// A Paired is the outcome of a Wilcoxon signed-rank test of a - b.
type Paired struct {
	N            int     // pairs in which both values exist, equal ones included
	Difference   float64 // the Hodges-Lehmann estimate of the median difference
	Low, High    float64 // its interval; NaN if the pairs are too few to reach the level
	P            float64 // two-sided
	MeanA, MeanB float64 // over the pairs
}

// Wilcoxon tests whether a[i] - b[i] is centred on zero.
//
// As in R, equal pairs are dropped from the test, which is exact for up to 50
// pairs if none are equal and no ranks tie, and otherwise uses the normal
// approximation with tie and continuity corrections. Unlike in R, the estimate
// and its interval keep the equal pairs: without them, 49 draws and one
// difference of 5 would be reported as a typical difference of 5.
func Wilcoxon(a, b []float64) Paired {
	changes := make([]change, 0, len(a))
	var sumA, sumB float64
	for i := range a {
		if !math.IsNaN(a[i]) && !math.IsNaN(b[i]) {
			changes = append(changes, change{difference(a[i], b[i]), rounding(a[i], b[i])})
			sumA, sumB = sumA+a[i], sumB+b[i]
		}
	}
	n, nan := len(changes), math.NaN()
	result := Paired{N: n, Difference: nan, Low: nan, High: nan, P: nan, MeanA: sumA / float64(n), MeanB: sumB / float64(n)}
	if n == 0 {
		return result
	}
	var exact bool
	result.P, exact = signedRankP(changes)

	slices.SortFunc(changes, func(x, y change) int { return cmp.Compare(x.size, y.size) })
	averages := make(walshAverages, n)
	for i, c := range changes {
		averages[i] = c.size
	}
	result.Difference = averages.median()
	if k := outerRanks(changes, exact); k > 0 {
		result.Low, result.High = averages.nth(k), averages.nth(averages.count()+1-k)
	}
	return result
}

// LeastP returns the smallest p-value that n pairs can give: that of all n
// differences having one sign.
func LeastP(n int) float64 { return math.Ldexp(1, 1-n) }

// A change is the difference within a pair, and how much of it may be rounding.
type change struct{ size, rounding float64 }

func rounding(a, b float64) float64 {
	if a == math.Trunc(a) && b == math.Trunc(b) {
		return 0 // counts are exact, however large
	}
	return noise * max(math.Abs(a), math.Abs(b))
}

func difference(a, b float64) float64 {
	if math.Abs(a-b) <= rounding(a, b) {
		return 0
	}
	return a - b
}

// signedRankP returns the p-value, and whether it is exact. It reorders changes.
func signedRankP(changes []change) (p float64, exact bool) {
	slices.SortFunc(changes, func(x, y change) int { return cmp.Compare(math.Abs(x.size), math.Abs(y.size)) })
	zeros := sort.Search(len(changes), func(i int) bool { return changes[i].size != 0 })
	changes = changes[zeros:]
	n := len(changes)
	if n == 0 {
		return 1, false
	}
	positive := 0.0 // the sum of the ranks of the positive differences
	variance, tied := rankVariance(changes, math.Abs, func(from, to int) {
		for _, c := range changes[from:to] {
			if c.size > 0 {
				positive += float64(from+1+to) / 2
			}
		}
	})
	total := float64(n) * float64(n+1) / 2
	if n <= maxExactPairs && zeros == 0 && !tied {
		return min(1, 2*signedRankCDF()[n][int(min(positive, total-positive))]), true
	}
	return 2 * upperTail(max(math.Abs(positive-total/2)-0.5, 0)/math.Sqrt(variance)), false
}

// rankVariance returns the variance of the signed-rank sum of changes that are
// sorted by key, and calls visit for each stretch of them that shares a rank.
func rankVariance(changes []change, key func(float64) float64, visit func(from, to int)) (variance float64, tied bool) {
	n := float64(len(changes))
	variance = n * (n + 1) * (2*n + 1) / 24
	for from, to := 0, 0; from < len(changes); from = to {
		first := changes[from]
		for to++; to < len(changes); to++ {
			if key(changes[to].size)-key(first.size) > max(first.rounding, changes[to].rounding) {
				break
			}
		}
		t := float64(to - from)
		variance -= (t*t*t - t) / 48
		tied = tied || t > 1
		visit(from, to)
	}
	return variance, tied
}

// outerRanks returns k such that the interval runs from the kth least to the
// kth greatest Walsh average (Bauer, JASA 67, 1972). It is below 1 if there is none.
func outerRanks(sorted []change, exact bool) int {
	n := len(sorted)
	if LeastP(n) >= Alpha {
		return 0
	}
	if exact {
		return sort.SearchFloat64s(signedRankCDF()[n], Alpha/2)
	}
	variance, _ := rankVariance(sorted, func(x float64) float64 { return x }, func(int, int) {})
	margin := distuv.UnitNormal.Quantile(1-Alpha/2) * math.Sqrt(variance)
	return int(math.Ceil(float64(n)*float64(n+1)/4 - 0.5 - margin))
}

// signedRankCDF()[n][v] is the chance that a random subset of 1..n sums to at
// most v. Every entry is a multiple of 2^-n, and so exact.
var signedRankCDF = sync.OnceValue(func() [][]float64 {
	table := [][]float64{{1}}
	for n := 1; n <= maxExactPairs; n++ {
		fewer, row := table[n-1], make([]float64, n*(n+1)/2+1)
		for v := range row {
			row[v] = fewer[min(v, len(fewer)-1)] / 2
			if v >= n {
				row[v] += fewer[v-n] / 2
			}
		}
		table = append(table, row)
	}
	return table
})
