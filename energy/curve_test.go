package energy_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"greensim/energy"
	"greensim/internal/scratch"
	"greensim/sim/param"
)

const specHeader = "server,w0,w10,w20,w30,w40,w50,w60,w70,w80,w90,w100\n"

func load(path, server string) (*energy.SPECpower, string) {
	model := &energy.SPECpower{File: param.File(path), Server: server}
	if problems := model.Check(); problems != nil {
		return nil, problems[0].Error()
	}
	return model, ""
}

func TestPublishedSPECpowerTables(t *testing.T) {
	for _, c := range []struct {
		file, server     string
		idle, at25, full float64
	}{
		{"specpower_cloudsim7.csv", "ml110 g4", 86, (92.6 + 96) / 2, 117},
		{"specpower_cloudsim7.csv", "IBM server x3550 (2 x [Xeon X5675 3067 MHz, 6 cores], 16GB)", 58.4, (109 + 118) / 2.0, 222},
		{"specpower_one_per_year.csv", "RH2288 V2", 59.7, (97.9 + 109) / 2, 257},
		{"specpower_one_per_year.csv", "DL325 7702P", 70.3, (125 + 143) / 2, 224},
	} {
		path := filepath.Join("..", "..", "shared", "data", "specpower", c.file)
		if _, err := os.Stat(path); err != nil {
			t.Skip("the SPECpower files are absent")
		}
		model, fault := load(path, c.server)
		if model == nil {
			t.Fatal(fault)
		}
		for load, want := range map[float64]float64{0: c.idle, 0.25: c.at25, 1: c.full} {
			if got := model.Watts(energy.EvenUse(load)); math.Abs(got-want) > 1e-9 {
				t.Errorf("%s at load %g draws %g W, want %g", c.server, load, got, want)
			}
		}
	}
}

func TestChoosingARow(t *testing.T) {
	path := scratch.Save(t, "spec.csv", specHeader+"Falcon 2,1,2,3,4,5,6,7,8,9,10,11\nFalcon 2 Plus,2,2,3,4,5,6,7,8,9,10,11\n"+
		"Gappy,1,2,,4,5,6,7,8,9,10,11\nBackwards,11,10,9,8,7,6,5,4,3,2,1\n")
	for name, idle := range map[string]float64{"falcon-2": 1, "PLUS": 2} {
		if model, fault := load(path, name); model == nil || model.Watts(energy.Use{}) != idle {
			t.Errorf("%s: %v %s", name, model, fault)
		}
	}
	for name, want := range map[string]string{
		"":            "name one of",
		"falcon":      `could be any of "Falcon 2" (line 2), "Falcon 2 Plus" (line 3)`,
		"falkon plus": `did you mean "Falcon 2 Plus" (line 3)?`,
		"zebra":       "choose from",
		"gappy":       "line 4: w20 has no value",
		"backwards":   "line 5: idle power (11W) is above",
	} {
		if _, fault := load(path, name); !strings.Contains(fault, want) {
			t.Errorf("%q: got %q, want %q", name, fault, want)
		}
	}
}

func TestATitleInKilowattsIsRefused(t *testing.T) {
	if _, fault := load(scratch.Save(t, "spec.csv", "Power (kW)\n"+specHeader+"a,1,2,3,4,5,6,7,8,9,10,11\n"), ""); !strings.Contains(fault, "in watts") {
		t.Errorf("got %q", fault)
	}
}

func FuzzSPECpower(f *testing.F) {
	f.Add(specHeader+"a,1,2,3,4,5,6,7,8,9,10,11\n", "a")
	f.Add(strings.ReplaceAll(specHeader, ",", ";")+"a b;1,5;2;3;4;5;6;7;8;9;10;11\r\n", "")
	rewrite := scratch.File(f, filepath.Join(f.TempDir(), "input"))
	f.Fuzz(func(t *testing.T, text, server string) {
		if model, _ := load(rewrite(text), server); model != nil {
			if watts := model.Watts(energy.EvenUse(0.55)); !(watts > 0) || math.IsInf(watts, 0) {
				t.Errorf("it draws %g W", watts)
			}
		}
	})
}
