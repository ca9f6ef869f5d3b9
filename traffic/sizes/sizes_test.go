package sizes_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"greensim/internal/scratch"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic/sizes"
)

const published = "../../../shared/data/flowcdf"

func save(t *testing.T, text string) sizes.File {
	t.Helper()
	path := scratch.Save(t, "sizes.txt", text)
	return sizes.File{Path: param.File(path)}
}

func checkMean(t *testing.T, f sizes.File, want, within float64) {
	t.Helper()
	d, problems := f.Load()
	if problems != nil {
		t.Fatal(problems)
	}
	if !(math.Abs(d.Mean()-want) <= within) {
		t.Errorf("the mean is %.2f, want %.2f", d.Mean(), want)
	}
}

func TestPublishedFiles(t *testing.T) {
	if _, err := os.Stat(published); err != nil {
		t.Skip("the public files are absent")
	}
	for _, c := range []struct {
		name         string
		lines, steps float64 // means, in the file's unit
		unit         sim.Bytes
		meant        string
		asks         bool
	}{
		{"hkust-DCTCP_CDF.txt", 1711250, 2434900, 1, sizes.Lines, false},
		{"homa-DCTCP_MsgSizeDist.txt", 1719.7, 1744.7, 1460, sizes.Steps, true},
		{"homa-Facebook_HadoopDist_All.txt", 121849, 127796.6, 1, sizes.Steps, false},
		{"hpcc-FbHdp_distribution.txt", 120420.8, 183897, 1, sizes.Lines, false},
		{"hpcc-GoogleRPC2008.txt", 2891.6, 2929, 1, sizes.Lines, false},
		{"hpcc-WebSearch_distribution.txt", 1711250, 2434900, 1, sizes.Lines, false},
		{"pfabric-search_CDF.tcl", 1141, 1622.9, 1460, sizes.Lines, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			f, unit := sizes.File{Path: param.File(filepath.Join(published, c.name))}, float64(c.unit)
			if c.asks {
				if _, problems := f.Load(); len(problems) != 1 || problems[0].Key != "sizes_unit" {
					t.Errorf("got %v, want to be asked for the unit", problems)
				}
				f.Unit = &c.unit
			}
			means := map[string]float64{sizes.Lines: c.lines, sizes.Steps: c.steps}
			checkMean(t, f, means[c.meant]*unit, 0.06*unit)
			for reading, mean := range means {
				f.Reading = &reading
				checkMean(t, f, mean*unit, 0.06*unit)
			}
		})
	}
}

// Half the flows average 1 MB, and the others 3 MB.
func TestWaysOfSavingAFile(t *testing.T) {
	for name, text := range map[string]string{
		"plain":       "0 0\n2000000 0.5\n4000000 1\n",
		"percent":     "0 0\n2000000 50\n4000000 100",
		"signs":       "0\t0%\n2e6\t50%\n4e+06\t100%\n",
		"windows":     "\ufeff0 0\r\n2000000 0.5\r\n\r\n4000000 1\r\n",
		"old mac":     "0 0\r2000000 0.5\r4000000 1\r",
		"csv":         "Web search, 2010\n,\nsize,cdf\n\"0\",\"0\",\n2000000, 0.5\n4000000,1,\n",
		"semicolons":  "size;cdf\n0;0\n2000000;0.5\n4000000;1\n;\n",
		"comments":    "# sizes\n0 0 # start\n2000000 0.5\n4000000 1\n",
		"with a mean": "2000000\n0 0\n2000000 0.5\n4000000 1\n",
		"commas":      "0;0\n2.000.000;0,5\n4.000.000;1\n",
		"thousands":   "0,0\n\"2,000,000\",0.5\n\"4,000,000\",1\n",
		"moved":       "note,CDF,Size (B)\nchecked,0,0\n,0.5,2000000\nok,1,4000000\n",
		"titled":      "Flow size CDF\n0 1 0\n2000000 1 0.5\n4000000 1 1\n",
		"titled, two": "Flow size CDF\n0 0\n2000000 0.5\n4000000 1\n",
		"pandas":      ",0,1\n0,0,0\n1,2000000,0.5\n2,4000000,1\n",
		"with a pdf":  "size,probability,cdf\n0,0,0\n2000000,0.5,0.5\n4000000,0.5,1\n",
		"three":       "0 1 0\n2000000 1 0.5\n4000000 1 1\n",
	} {
		t.Run(name, func(t *testing.T) { checkMean(t, save(t, text), 2e6, 0) })
	}
}

func TestAHeadingGivesTheUnit(t *testing.T) {
	for above, bytes := range map[string]float64{
		"Flow size (kB),cdf": 1000, "size_kb,cdf": 1000, "kilobytes,cdf": 1000, "size in kilobytes,cdf": 1000, "KiB,cdf": 1024,
		"size (kbit),cdf": 125, "size (Kbit),cdf": 125, "size of flow (megabits),cdf": 125_000, "size (bits),cdf": 0.125,
		"Flow sizes in kB": 1000, "Sizes in kB\nsize,cdf": 1000, "# size_kb cdf": 1000, "size,cdf\nkB,": 1000, "Sizes in kB\nsize (B),cdf": 1,
		"Flow sizes up to 2 MB": 1, "Web search (mean 500 kB)\nsize,cdf": 1,
	} {
		t.Run(above, func(t *testing.T) { checkMean(t, save(t, above+"\n0,0\n2000000,1\n"), 1e6*bytes, 0) })
	}
	checkMean(t, save(t, "size (kB) cdf\n0 0\n2000 1\n"), 1e6, 0)
	checkMean(t, save(t, "size_bytes cdf\n0 0\n2000 1\n"), 1000, 0)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "no line with a size",
		"0 0\n2000000 0.97\n":             "ends at 0.97",
		"0 0\n3000000 0.5\n2000000 1\n":   "line 3",
		"0 0\n2000000 0.5\n3000000 0.2\n": "may fall",
		"1,000,0.5\n2,000,1\n":            "line 1",
		"O 0\n2000000 1\n":                "line 1",
		"-5 0\n2000000 1\n":               "out of range",
		"0 0\nNaN 0.5\n2000000 1\n":       "line 2",
		"0,0\n#REF!,0.5\n2000000,1\n":     "line 2",
		"0 0\n1e400 1\n":                  "not a number",
		"0 0\n1e20 1\n":                   "the limit is",
		"0 0\n0 1\n":                      "every size is 0",
		"0 0\n2000000 1 1\n":              "3 columns",
		"size (Mb),cdf\n0,0\n2000000,1\n": "sizes_unit",
		"packets\nsize (packets),cdf\n0,0\n2000000,1\n":  "sizes_unit",
		"size (kb),cdf\n0,0\n2000000,1\n":                `"size (kb)", which leaves`,
		"size (cells),cdf\n0,0\n2000000,1\n":             "unknown or in doubt",
		"size (1000 bytes),cdf\n0,0\n2000000,1\n":        "unknown or in doubt",
		"# from sizes in kB to bytes\n0 0\n2000000 1\n":  "in doubt",
		"# made from websearch_kb.txt\n0 0\n2000000 1\n": "in doubt",
		"# Web search; mean 1711 (kB)\n0 0\n2000000 1\n": "in doubt",
		"0,1\n10,20\n2000000,100\n":                      "only number the columns",
		"size,cdf web,cdf cache\n0,0,0\n2000000,1,1\n":   "keep one of each",
		"0 0\n5000 1\n":                    "sizes_unit",
		"100 1 0\n5000 1 1\n":              "sizes_unit",
		"1000 0.5\n2000000 1\n":            "sizes_between",
		"7\n0 0\n2000000 0.5\n4000000 1\n": "sizes_between",
		strings.Repeat("\n", 16<<20+1):     "larger than",
	} {
		if _, problems := save(t, text).Load(); len(problems) == 0 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, problems, want)
		}
	}
}

func TestDrawsFollowTheFile(t *testing.T) {
	const draws = 200_000
	for reading, want := range map[string][3]float64{
		sizes.Lines: {0.2, 0.2 + 0.3/2, 0.5 + 0.5/4}, sizes.Steps: {0.2, 0.2, 0.5},
	} {
		f := save(t, "1000 0.2\n3000 0.5\n8003000 1\n")
		f.Reading = &reading
		d, _ := f.Load()
		random := sim.Seed(1).Stream("sizes")
		var upTo [3]float64
		var mean float64
		for range draws {
			size := d.Draw(random)
			mean += float64(size) / draws
			for i, limit := range []sim.Bytes{1000, 2000, 2_003_000} {
				if size <= limit {
					upTo[i] += 1.0 / draws
				}
			}
		}
		for i := range want {
			if math.Abs(upTo[i]-want[i]) > 0.004 || math.Abs(mean/d.Mean()-1) > 0.01 {
				t.Fatalf("%s: shares %v and mean %.0f, want %v and %.0f", reading, upTo, mean, want, d.Mean())
			}
		}
	}
}
