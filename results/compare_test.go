package results

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// compared returns the output with its padding removed, and the notices.
func compared(t *testing.T, f *Folder, options CompareOptions) (output, notices string) {
	t.Helper()
	var out, told strings.Builder
	options.Notices = &told
	if err := f.WriteComparison(&out, options); err != nil {
		t.Fatal(err)
	}
	return unpadded(out.String()), told.String()
}

func unpadded(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' }), " ")
}

func TestCompareFormats(t *testing.T) {
	f := sweep(10)
	for format, parts := range map[string][]string{
		"table":    {"a 10 5.500 ± 2.166 0\n", "b 10 5.586 ± 2.200** 0\n", "c 10 5.504 ± ", "total_energy_kwh a b 10 -0.08594 -0.1250 to -0.04688 -1.5% 0.0020 0.0059**"},
		"markdown": {"| scheduler | seeds | total_energy_kwh | tasks_failed |\n|:---|---:|---:|---:|\n", `| 5.586 ± 2.200\*\* |`},
		"latex":    {`total energy kwh (u)`, `b & 10 & 5.586 $\pm$ 2.200\rlap{$^{**}$} & 0 \\`, `95\% intervals`},
		"csv":      {contents(written(t, f), TestsFile)},
	} {
		out, notices := compared(t, f, CompareOptions{Format: format})
		wantParts(t, out, parts...)
		if notices != "" {
			t.Errorf("%s: %s", format, notices)
		}
	}
}

func TestBaselineTurnsPairsRoundAndKeepsTheirP(t *testing.T) {
	out, _ := compared(t, sweep(10), CompareOptions{Baseline: "A", Format: "csv", Metrics: []string{"total_energy_kwh"}})
	wantParts(t, out, fmt.Sprintf(",b,a,10,%v,%v,%v,%v,%v\n", 5.5/64, 3.0/64, 8.0/64, 2.0/1024, 6.0/1024), ",c,a,10,")
	if strings.Count(out, "\n") != 3 {
		t.Errorf("want two tests:\n%s", out)
	}
}

func TestTheChangeInMeanIsOverPairedSeeds(t *testing.T) {
	f := sweep(2)
	f.Runs = slices.DeleteFunc(f.Runs, func(r Run) bool { return r.Scheduler == "b" && r.Seed == 2 || r.Scheduler == "c" && r.Seed == 1 })
	out, _ := compared(t, f, CompareOptions{Format: "table"})
	wantParts(t, out, "total_energy_kwh a b 1 -0.01562 - -1.5% ", "total_energy_kwh b c 0 - - - ")
}

func TestNamesStayText(t *testing.T) {
	f := sweep(1)
	f.Runs[0].Scheduler = "[a]|<b>_$&\\\x1b"
	for format, want := range map[string]string{
		"table":    `[a]|<b>_$&\ `,
		"markdown": `\[a\]\|\<b\>\_\$\&\\ `,
		"latex":    `{[}a{]}\textbar{}\textless{}b\textgreater{}\_\$\&\textbackslash{} `,
	} {
		out, _ := compared(t, f, CompareOptions{Format: format})
		wantParts(t, out, want)
	}
}

func TestNotices(t *testing.T) {
	_, notices := compared(t, sweep(6), CompareOptions{})
	wantParts(t, notices, "Too few seeds", "at least 7 seeds, not 6")
	if _, notices = compared(t, sweep(7), CompareOptions{}); notices != "" {
		t.Errorf("seven seeds: %s", notices)
	}

	f := sweep(10)
	f.Runs = f.Runs[1:]
	out, notices := compared(t, f, CompareOptions{})
	wantParts(t, notices, "Runs are missing")
	wantParts(t, out, "total_energy_kwh a b 9 ", "total_energy_kwh b c 10 ")

	_, notices = compared(t, mixed(), CompareOptions{By: "scheduler"})
	wantParts(t, notices, "nothing to test")
	_, notices = compared(t, mixed(), CompareOptions{Baseline: "0.30"})
	wantParts(t, notices, `The baseline "0.3" has no runs in "flows, é, @y"`)
}

func TestFiveTiedPairsAreNotMarked(t *testing.T) {
	f := sweep(5)
	f.Runs = f.Runs[:10]
	for _, run := range f.Runs[5:] {
		run.Metrics[1].Value = 3
	}
	out, _ := compared(t, f, CompareOptions{})
	wantParts(t, out, "0.037 0.037\n")
}

func TestManyValuesAreTestedAgainstOne(t *testing.T) {
	f := &Folder{}
	for i := range maxAllPairs + 1 {
		f.Runs = append(f.Runs, Run{Scenario: "s", Scheduler: fmt.Sprint(i), Metrics: []Metric{metric("m", float64(i))}})
	}
	out, notices := compared(t, f, CompareOptions{Format: "csv", Baseline: "7"})
	wantParts(t, notices, "only against the baseline")
	if strings.Count(out, ",7,1,") != maxAllPairs {
		t.Errorf("got\n%s", out)
	}
}

func TestCompareNamesTheChoices(t *testing.T) {
	for want, options := range map[string]CompareOptions{
		"scenario, scheduler": {By: "load"},
		"a, b, c":             {Baseline: "other"},
		"latex":               {Format: "latx"},
		"total_energy_kwh":    {Metrics: []string{"total_energy"}},
	} {
		wantParts(t, fmt.Sprint(sweep(1).WriteComparison(nil, options)), want)
	}
}

func TestOverviewShowsEachScenariosOwnMetrics(t *testing.T) {
	var out strings.Builder
	if err := mixed().WriteOverview(&out); err != nil {
		t.Fatal(err)
	}
	wantParts(t, unpadded(out.String()), "scheduler load seeds energy hops\n-x 0.3 1 0.2500 1234567\n", "scheduler seeds slowdown\n@y 1 2\n")
}

func TestReference(t *testing.T) {
	const energy, failed = "total_energy_kwh", "tasks_failed"
	f := sweep(1) // a, b and c use 1, 1.016 and 0.992 kWh
	f.Reference = &Reference{
		Source: "the paper",
		Figures: []Figure{
			{"small", "a", energy, 1.05}, {"small", "a", failed, 25}, {"small", "a", "absent", 1},
			{"small", "b", energy, 1.1}, {"small", "b", failed, 26},
			{"small", "c", energy, 1.1}, {"small", "c", failed, 99}, {"not-run", "a", energy, 1},
		},
		Tolerances: []Tolerance{
			{Metric: energy, Relative: 0.05}, {Metric: failed, Relative: 0.1, Absolute: 25}, {Metric: "absent", Absolute: 9},
			{Metric: energy, Scenarios: []string{"small"}, Schedulers: []string{"c"}, Relative: 0.1},
			{Metric: energy, Scenarios: []string{"other"}, Relative: 0.5},
			{Metric: failed, Schedulers: []string{"c"}, NotHeld: true},
		},
	}
	f = must(ReadFolder(written(t, f)))
	var got []Verdict
	for _, c := range must(f.Analyse("")).check(f.Reference) {
		got = append(got, c.Verdict)
	}
	if want := []Verdict{Within, Within, Outside, Outside, Outside, Within, NotHeld}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	var out strings.Builder
	if err := f.WriteOverview(&out); err != nil {
		t.Fatal(err)
	}
	wantParts(t, unpadded(out.String()), "small beside the paper", "b total_energy_kwh 1.016 1.1 -0.084 -7.7% 0.055 OUTSIDE", "3 of 6 held figures")
}
