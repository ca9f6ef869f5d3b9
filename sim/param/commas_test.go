package param_test

import (
	"strings"
	"testing"

	"greensim/sim/param"
)

func TestACommaThatMayBeInsideANumberIsRefused(t *testing.T) {
	for list, refused := range map[string]bool{
		"[0,5, 1,5]": true, "[1,500, 2000]": true, "[90W, 140,5W]": true, "[1, -2,5]": true,
		"[1,5e5, 2,5e5]": true, "[1,5E-3, 2]": true, "[0,5 s, 0,7 s]": true,
		"[1,5,2]": false, "[1, 5, 2]": false, "[ 1,5,2 ]": false, "[0.1,0.2, 0.3]": false, "[1,2,\n  3,4]": false, "[a,b, c]": false,
	} {
		if _, errs := param.Parse(strings.NewReader("values: "+list), param.Origin{}); (errs != nil) != refused {
			t.Errorf("%q gives %v", list, errs)
		}
	}
}
