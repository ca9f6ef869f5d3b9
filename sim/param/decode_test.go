package param_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"greensim/sim"
	"greensim/sim/param"
)

type shape interface {
	param.Kind
	isShape()
}

type cabling struct {
	Rate sim.Rate `key:"link_rate" default:"1Gbps" min:"1kbps"`
}

type ring struct {
	cabling
	Size int `key:"size" default:"8" min:"3" size:"true"`
}

func (ring) Kind() (string, string) { return "ring", "a ring" }
func (ring) isShape()               {}
func (r ring) Check() []param.Problem {
	if r.Size == 13 {
		return []param.Problem{param.Problemf("size", "unlucky")}
	}
	return nil
}

type star struct {
	Arms int `key:"arms" help:"arms of the star"`
}

func (star) Kind() (string, string) { return "star", "a star" }
func (star) isShape()               {}

type group struct {
	Share *sim.Fraction `key:"share" excludes:"count"`
	Count *int          `key:"count"`
}

type spec struct {
	Duration sim.Time             `key:"duration" default:"1s" above:"0s"`
	Shape    shape                `key:"shape" default:"ring"`
	Load     float64              `key:"load" default:"0.3" min:"0" max:"10"`
	Rate     *float64             `key:"rate" excludes:"load"`
	Mode     string               `key:"mode" default:"packet" oneof:"packet flow"`
	Note     string               `key:"note" default:""`
	Sleep    bool                 `key:"sleep" default:"true"`
	Trace    *param.File          `key:"trace"`
	Groups   []param.Named[group] `key:"groups"`
	Extra    []shape              `key:"extra"`
	Steps    []sim.Fraction       `key:"steps" default:"[50%, 100%]" max:"1"`
}

func registry() param.Registry { return param.Registry{ring{}, star{}} }

// decode lays documents over one another.
func decode(documents ...string) (spec, param.Labels, error) {
	var input *param.Node
	for _, document := range documents {
		layer, errs := param.Parse(strings.NewReader(document), param.Origin{Source: "s.yaml"})
		if errs != nil {
			return spec{}, nil, errs
		}
		input = param.Merge[spec](registry(), input, layer)
	}
	value, labels, errs := param.Decode[spec](registry(), input)
	return value, labels, errs.Err()
}

func TestLayers(t *testing.T) {
	for _, c := range []struct {
		name      string
		documents []string
		change    func(*spec)
	}{
		{"nothing", []string{"# empty\n"}, func(*spec) {}},
		{"letter case", []string{"MODE: Flow\nShape: {KIND: Star, Arms: 2}\nsleep: Off"}, func(s *spec) { s.Mode, s.Shape, s.Sleep = "flow", star{2}, false }},
		{"byte-order mark and CRLF", []string{"\ufeffload: 0.5\r\n\r\nmode: flow\r\n"}, func(s *spec) { s.Load, s.Mode = 0.5, "flow" }},
		{"UTF-16", []string{"\xff\xfel\x00o\x00a\x00d\x00:\x00 \x002\x00"}, func(s *spec) { s.Load = 2 }},
		{"no octal", []string{"shape: {size: 010}"}, func(s *spec) { s.Shape = ring{cabling{sim.Gbps}, 10} }},
		{"same kind keeps keys", []string{"shape: {size: 4}", "shape: ring"}, func(s *spec) { s.Shape = ring{cabling{sim.Gbps}, 4} }},
		{"new kind drops keys", []string{"shape: {size: 4}", "shape: {kind: star, arms: 3}", "shape: ring"}, func(*spec) {}},
		{"a kind whose lines are commented out", []string{"shape: {kind: star, arms: 3}", "shape:\n#  arms: 4"}, func(s *spec) { s.Shape = star{3} }},
		{"and with no base", []string{"shape:"}, func(*spec) {}},
		{"dotted key", []string{"shape.size: 4\nshape.link_rate: 1Mbps"}, func(s *spec) { s.Shape = ring{cabling{sim.Mbps}, 4} }},
		{"null", []string{"load: 2", "load: null"}, func(*spec) {}},
		{"a key displaces another", []string{"load: 2", "rate: 5"}, func(s *spec) { s.Load, s.Rate = 0, new(5.0) }},
		{"and back", []string{"rate: 5", "load: 2"}, func(s *spec) { s.Load = 2 }},
		{"names keep their order", []string{"groups: {z: {count: 1}, A: {count: 2}}", "groups: {z: {share: 1/4}}"}, func(s *spec) {
			s.Groups = []param.Named[group]{{"z", group{Share: new(sim.Fraction(0.25))}}, {"a", group{Count: new(2)}}}
		}},
		{"an item by its index", []string{"extra: [{kind: star, arms: 1}]", "extra.0.arms: 5"}, func(s *spec) { s.Extra = []shape{star{5}} }},
		{"aliases", []string{"shape: &a {kind: star, arms: 1}\nextra: [*a, {<<: *a, arms: 2}]"}, func(s *spec) { s.Shape, s.Extra = star{1}, []shape{star{1}, star{2}} }},
		{"a list of one", []string{"steps: 1"}, func(s *spec) { s.Steps = []sim.Fraction{1} }},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := spec{Duration: sim.Seconds(1), Shape: ring{cabling{sim.Gbps}, 8}, Load: 0.3, Mode: "packet", Sleep: true, Steps: []sim.Fraction{0.5, 1}}
			c.change(&want)
			got, _, err := decode(c.documents...)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, %v\nwant %+v", got, err, want)
			}
			written := param.Encoder{}.Encode(got).YAML()
			if again, _, err := decode(written); err != nil || !reflect.DeepEqual(again, want) {
				t.Errorf("%s\nreads back as %+v, %v", written, again, err)
			}
		})
	}
}

func TestEveryFaultIsReportedWithItsLine(t *testing.T) {
	_, _, err := decode(`duration: 60
# a comment

mdoe: flow
shape:
  kind: rign
load: -1
extra:
  - {kind: ring, size: 13}
  - star
  - {kind: ring, size: 3.5}
steps: [2]
sleep:
groups: {a: {share: 1, count: 2}}
`)
	want := `s.yaml:4: mdoe: unknown key: did you mean "mode"?
s.yaml:1: duration: 60 needs a unit, as in 1.2s or 100ms
s.yaml:6: shape: unknown kind "rign": did you mean "ring"?
s.yaml:7: load: must be at least 0, not -1
s.yaml:13: sleep: expected a value (true or false), found nothing
s.yaml:14: groups.a.share: give either count or share, not both
s.yaml:9: extra.0.size: unlucky
s.yaml:10: extra.1.arms: must be given (arms of the star)
s.yaml:11: extra.2.size: 3.5 is not a whole number
s.yaml:12: steps.0: must be at most 1, not 2`
	if err == nil || err.Error() != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestBadDocumentsAreRefused(t *testing.T) {
	laughs := "a: &a [x, x, x, x, x, x, x, x, x]\n"
	for name := 'b'; name < 'k'; name++ {
		laughs += string(name) + ": &" + string(name) + " [" + strings.Repeat("*"+string(name-1)+", ", 9) + "x]\n"
	}
	for document, cause := range map[string]string{
		"load: 1\nLOAD: 2":              "s.yaml:2: load: given twice",
		"extra:\n  -\n  - ring":         "extra.0",
		"shape:\n\tsize: 4":             "s.yaml:2: not valid YAML: the line is indented with a tab",
		"load:\u00a01\nmode: flow":      "no-break space",
		"load: [1":                      "not valid YAML",
		"load: 1\n---\nload: 2":         "second YAML document",
		"load: .nan":                    "not a number",
		"load: 1e999":                   "out of range",
		"load: 0,5":                     "comma",
		"load: *a":                      "no anchor",
		"extra: &a [*a]":                "deeper than the limit",
		"just words":                    "expected a map",
		"trace: absent.csv":             "there is no file",
		laughs:                          "counting each alias",
		strings.Repeat("? a\n", 20_000): "limit of 10000 keys",
		strings.Repeat("[", 100_000):    "deeper than the limit",
		strings.Repeat("- ", 100_000):   "deeper than the limit",
		strings.Repeat("a: 1\n", 2e4):   "10000 keys",
		strings.Repeat("#", 1<<20+1):    "1 MiB",
	} {
		if _, _, err := decode(document); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40q: got %.200v, want an error with %q", document, err, cause)
		}
	}
}

func TestFileIsFoundBesideItsScenario(t *testing.T) {
	dir := t.TempDir()
	want := filepath.Join(dir, "trace.csv")
	if err := os.WriteFile(want, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	input, _ := param.Parse(strings.NewReader("trace: trace.csv"), param.Origin{Dir: dir})
	got, _, errs := param.Decode[spec](registry(), input)
	if errs != nil || string(*got.Trace) != want {
		t.Errorf("got %v, %v", got.Trace, errs)
	}
}

func TestAnyTextSurvivesWriting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := param.Defaults[spec](ring{})
		want.Note = rapid.OneOf(rapid.String(), rapid.StringMatching(`[-.:#a1_ "'\\~{\[%]{0,5}`)).Draw(t, "note")
		written := param.Encoder{Labels: param.Labels{"shape": "x" + want.Note}}.Encode(want).YAML()
		got, labels, err := decode(written)
		if err != nil || got.Note != want.Note || labels["shape"] != "x"+want.Note {
			t.Fatalf("%s\nreads back as %q, %q, %v", written, got.Note, labels, err)
		}
	})
}

func TestDecodeKind(t *testing.T) {
	got, err := param.DecodeKind[shape](registry(), "Ring", "size=5", "LINK_RATE=1Mbps")
	if err != nil || got != (ring{cabling{sim.Mbps}, 5}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := param.DecodeKind[shape](registry(), "ring", "size"); err == nil {
		t.Error("a word without = was accepted")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("shape: &a {kind: star, arms: 1}\nextra: [*a, {<<: *a}]\ngroups:\n  a.share: 1/3\nnote: |\n  x\n")
	f.Fuzz(func(t *testing.T, document string) {
		want, _, err := decode(document)
		if err != nil {
			return
		}
		written := param.Encoder{}.Encode(want).YAML()
		if got, _, err := decode(written); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\nreads back as %+v, %v", written, got, err)
		}
	})
}
