package dist_test

import (
	"math"
	"strings"
	"testing"

	"greensim/traffic/dist"
)

// moments integrates the quantile function by the midpoint rule.
func moments(quantile func(float64) float64) (mean, sd float64) {
	const points = 20_000
	var squares float64
	for i := range points {
		x := quantile((float64(i) + 0.5) / points)
		mean, squares = mean+x/points, squares+x*x/points
	}
	return mean, math.Sqrt(max(0, squares-mean*mean))
}

func TestMomentsMatchClosedForms(t *testing.T) {
	for text, want := range map[string][2]float64{
		"7":                          {7, 0},
		"exponential(10)":            {10, 10},
		"Uniform(2, 14)":             {8, math.Sqrt(12)},
		"normal(sd=2 mean=100)":      {100, 2},
		"normal(1e-2 10)":            {10*math.Sqrt(2/math.Pi) + 0.0036, 10 * math.Sqrt(1-2/math.Pi)}, // nearly half-normal
		"lognormal(mean: 10, sd: 5)": {10, 5},
		"pareto(10 6)":               {10, 10 / math.Sqrt(6*4)},
		"weibull(10 2)":              {10, 10 * math.Sqrt(4/math.Pi-1)},
		"gamma(10 4)":                {10, 5},
		"choice(5:25% 1:75%)":        {2, math.Sqrt(3)},
		"choice(1,3)":                {2, 1},
		"choice( 1,3 )":              {2, 1},
		"choice(1:1,3:1)":            {2, 1},
		"choice(1.0,3.0, 1, 3)":      {2, 1},
		"choice(1 3)":                {2, 1},
	} {
		var n dist.Number
		if err := n.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		mean, sd := moments(n.Quantile)
		if math.Abs(mean/want[0]-1) > 1e-3 || math.Abs(n.Mean()/want[0]-1) > 1e-4 || math.Abs(sd-want[1]) > 0.01*want[1]+1e-4 {
			t.Errorf("%s has mean %v (stated %v) and sd %v, want %v", text, mean, n.Mean(), sd, want)
		}
	}
}

func TestUniformCountsIncludeTheirEnds(t *testing.T) {
	var c dist.Count
	if err := c.UnmarshalText([]byte("uniform(1 4)")); err != nil {
		t.Fatal(err)
	}
	if mean, sd := moments(c.Quantile); math.Abs(mean-2.5) > 1e-9 || math.Abs(sd-math.Sqrt(1.25)) > 1e-9 {
		t.Errorf("mean %v, sd %v", mean, sd)
	}
}

func TestUnitsAndUsualForm(t *testing.T) {
	var s dist.Size
	if err := s.UnmarshalText([]byte("LogNormal( 1000 kB , sd = 2MB )")); err != nil || s.String() != "lognormal(mean=1MB sd=2MB)" {
		t.Errorf("got %v, %v", s, err)
	}
	var d dist.Time
	if err := d.UnmarshalText([]byte("choice(None 500 ms)")); err != nil || d.Quantile(0.4) != 0.5 || !math.IsInf(d.Quantile(0.6), 1) {
		t.Errorf("got %v, %v", d, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"exponential":              "write it as exponential(mean)",
		"exponentail(1s)":          "exponential",
		"uniform(1s":               "no closing bracket",
		"uniform(2s 1s)":           "min below max",
		"uniform(1,000s)":          "thousands",
		"uniform(max=1s 2s)":       "write it as uniform(min max)",
		"exponential(1)":           "needs a unit",
		"exponential(none)":        "stand alone",
		"pareto(1s 1)":             "shape above 1",
		"choice(1s:2 2s)":          "every value",
		"choice(1,5e5 2,5e5)":      `"1,5e5" may be one number or two`,
		"choice(1,5 2,5)":          "one number or two",
		"choice(0,5 s, 1 s)":       "one number or two",
		"choice(1s:0,7 2s:0,3)":    "one number or two",
		"uniform(min=0,5s max=2s)": "one number or two",
		"choice()":                 "needs 1 to",
		"-1s":                      "at least 0",
		"normal(mean=1s x=1s)":     "write it as",
	} {
		if err := new(dist.Time).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, text := range []string{"3e5", "gamma(1 0.1)", "choice(1:1/3 2:5%)", "normal(mean=1,sd=9)", "weibull(1e9 0.2)", "lognormal(1 900)", "pareto(2 1.01)"} {
		f.Add(text, uint32(1<<32-1))
	}
	f.Fuzz(func(t *testing.T, text string, draw uint32) {
		var n, again dist.Number
		if n.UnmarshalText([]byte(text)) != nil {
			return
		}
		p := float64(draw) / (1 << 32)
		err := again.UnmarshalText([]byte(n.String()))
		if x := n.Quantile(p); err != nil || !(x >= 0) || math.IsInf(x+n.Mean(), 0) || again.Quantile(p) != x || !(n.Mean() >= 0) {
			t.Fatalf("%v gives %v at %v, and read again %v, %v", n, x, p, again, err)
		}
	})
}
