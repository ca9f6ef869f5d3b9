package sizes

import (
	"math/rand/v2"
	"strings"
	"testing"

	"greensim/sim"
)

// Whatever is accepted has a mean, and gives sizes, within its own range.
func FuzzTable(f *testing.F) {
	f.Add("0 0\n100 50\n2000000 100\n")
	f.Add("150.5\n100 0.5\n201 1 # steps\n")
	f.Add("# in kB\n,size (kbit),cdf\n0,0,0\n1,9,1\n")
	f.Add("6 1 0\n6 1 0.15\n20000 1 1\n")
	f.Add("Sizes\r\nsize;share\r\n10;25%\r\n\"20\";100%\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		table, err := readTable(strings.NewReader(text))
		if err != nil || table.last().size > float64(Largest) {
			return
		}
		if unit, doubt := table.evidentUnit(); (unit >= 0.125) == (doubt != "") {
			t.Errorf("the unit is %v, and the doubt %q", unit, doubt)
		}
		for _, reading := range []string{Lines, Steps} {
			d, largest := Distribution{table.points, 1, reading}, table.last().size+1
			if mean, size := d.Mean(), d.Draw(rand.New(rand.NewPCG(1, 2))); !(mean >= 0 && mean <= largest) || size < 1 || size > sim.Bytes(largest) {
				t.Errorf("read as %s, the mean is %v and a size %v", reading, mean, size)
			}
		}
	})
}
