package results

import (
	"fmt"
	"math"
	"strconv"
)

// missing is how a table for readers shows a value that does not exist.
const missing = "-"

// Rounded formats x for a reader, to so many significant digits. Digits before
// the point are never dropped, and a whole number has none after it.
func Rounded(x float64, digits int) string {
	switch size := math.Abs(x); {
	case !exists(x):
		return missing
	case size < 1e15 && x == math.Trunc(x):
		return strconv.FormatInt(int64(x), 10)
	case size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(x, 'e', digits-1, 64)
	}
	return strconv.FormatFloat(x, 'f', decimals(x, digits), 64)
}

// decimals returns the places after the point that give x so many significant digits.
func decimals(x float64, digits int) int {
	return max(0, digits-1-int(math.Floor(math.Log10(math.Abs(x)))))
}

// withMargins formats a column as mean ± margin, to the same places throughout:
// enough for four digits of the largest mean and two of the widest margin, so
// that means whose intervals are apart do not look alike. A mean far below the
// others gets two digits of its own, and a margin far below them gets one.
func withMargins(means, margins []float64) []string {
	const least, most = 4, 7 // digits of the largest mean
	var largest, widest float64
	for i, mean := range means {
		if exists(mean) {
			largest = max(largest, math.Abs(mean))
		}
		if margins[i] > widest {
			widest = margins[i]
		}
	}
	negligible := func(margin, mean float64) bool { return !(margin > math.Abs(mean)*math.Pow10(-most)) }
	if negligible(widest, largest) {
		widest = 0
	}
	places := 0
	if largest > 0 && widest > 0 {
		places = min(max(decimals(largest, least), decimals(widest, 2)), decimals(largest, most))
	}
	texts := make([]string, len(means))
	for i, mean := range means {
		switch size := math.Abs(mean); {
		case !exists(mean) || widest == 0 || !(margins[i] > 0) && mean == math.Trunc(mean):
			texts[i] = Rounded(mean, least)
		case size < 1e-6 || size >= 1e15:
			texts[i] = Rounded(mean, least) + " ± " + Rounded(margins[i], 2)
		case negligible(margins[i], mean):
			texts[i] = fmt.Sprintf("%.*f", max(places, decimals(mean, 2)), mean)
		default:
			texts[i] = fmt.Sprintf("%.*f ± %.[1]*[3]f", max(places, decimals(mean, 2), decimals(margins[i], 1)), mean, margins[i])
		}
	}
	return texts
}

// signed is Rounded with a plus sign where there is no minus.
func signed(x float64, digits int) string {
	if x > 0 {
		return "+" + Rounded(x, digits)
	}
	return Rounded(x, digits)
}

// Change formats how far x is from base: in per cent, as a factor from tenfold
// up, or as a plain difference if base is 0.
func Change(x, base float64) string {
	switch percent := 100 * (x - base) / math.Abs(base); {
	case x == base:
		return "0%"
	case !exists(percent):
		return signed(x-base, 3)
	case percent >= 900 && base > 0:
		return "×" + Rounded(x/base, 2)
	case math.Abs(percent) < 0.01:
		return "≈0%"
	case math.Abs(percent) < 0.1:
		return fmt.Sprintf("%+.2f%%", percent)
	default:
		return fmt.Sprintf("%+.1f%%", percent)
	}
}
