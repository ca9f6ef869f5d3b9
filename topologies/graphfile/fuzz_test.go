package graphfile_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"

	"greensim/topologies/graphfile"
)

// fuzz holds a reader to this: what it accepts has distinct nodes, and edges
// that join them, and is the same graph once it is exported and read again.
func fuzz(f *testing.F, format graphfile.Format, samples ...string) {
	for _, sample := range samples {
		if _, err := graphfile.Read(strings.NewReader(sample), graphfile.Auto); err != nil {
			f.Fatalf("%q: %v", sample, err)
		}
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []graphfile.Format{format, graphfile.Auto} {
			d, err := graphfile.Read(strings.NewReader(text), format)
			if err != nil {
				continue
			}
			ids := map[string]bool{}
			for _, n := range d.Nodes {
				ids[n.ID] = true
			}
			if len(ids) == 0 || len(ids) != len(d.Nodes) {
				t.Fatalf("%d nodes have %d IDs", len(d.Nodes), len(ids))
			}
			for _, e := range d.Edges {
				if min(e.From, e.To) < 0 || max(e.From, e.To) >= len(d.Nodes) || e.Line > len(text) {
					t.Fatalf("the edge %+v is outside the file", e)
				}
			}
			checkExport(t, d)
		}
	})
}

func checkExport(t *testing.T, d *graphfile.Document) {
	shape := func(d *graphfile.Document) (ends []string) {
		for _, e := range d.Edges {
			ends = append(ends, d.Nodes[e.From].ID, d.Nodes[e.To].ID)
		}
		return ends
	}
	if slices.ContainsFunc(d.Nodes, func(n graphfile.Node) bool {
		return n.ID == "" || strings.ContainsFunc(n.ID, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar })
	}) {
		return // XML cannot hold every name
	}
	var exported bytes.Buffer
	_ = d.WriteGraphML(&exported)
	if back, err := graphfile.Read(&exported, graphfile.Auto); err != nil || len(back.Nodes) != len(d.Nodes) || !slices.Equal(shape(back), shape(d)) {
		t.Fatalf("%+v reads back as %+v, %v", d, back, err)
	}
}

func TestARowThatNumbersTheColumns(t *testing.T) {
	for text, want := range map[string][2]int{ // edges and notes
		",0,1\n0,5,6\n1,6,7\n": {2, 0}, "0,1\n1,2\n": {2, 1}, "0 1\n1 2\n": {2, 0},
	} {
		if d, err := graphfile.Read(strings.NewReader(text), graphfile.Auto); err != nil || [2]int{len(d.Edges), len(d.Notes)} != want || len(d.Nodes) != 3 {
			t.Errorf("%q gives %+v, %v", text, d, err)
		}
	}
}

func FuzzEdgeList(f *testing.F) {
	fuzz(f, graphfile.EdgeList,
		"My lab;;\r\nRate (Gbps);\"FROM\";To\r\n1;h1;s1\r\n1; h2 ;s1\r\n",
		"# by hand\nh1 s1 {}\nh2 s1 {'capacity': np.float64(1e9), 'x': 'a, b'}\n",
		"h1\ts1\ns1\th1\t10G\t5us")
}

func FuzzHPCC(f *testing.F) {
	fuzz(f, graphfile.HPCC, "4 2 3\n2 3\n0 2 1Gbps 0.001ms 0\n1 3 1Gbps 1us 0\n2 3 10Gbps 1us 0.1\n\nA note\n")
}

func FuzzDOT(f *testing.F) {
	fuzz(f, graphfile.DOT,
		`/* lab */ strict graph "a b" { relay=true; { node [type=host]; x; y } x:p1 -- a -- y; edge [rate="10G"]; {a} -- {b c} }`,
		`digraph { h1 -> s1 -> h1 [label=<<b>x</b>>] }`)
}

func FuzzGraphML(f *testing.F) {
	fuzz(f, graphfile.GraphML, `<?xml version="1.0" encoding="ISO-8859-1"?><graphml>
<key id="r" for="edge" attr.name="capacity"><default>1e9</default></key><graph edgedefault="directed">
<node id="s1"><data key="d"><ShapeNode><NodeLabel>x</NodeLabel></ShapeNode></data></node><node id="h1"/>
<edge source="h1" target="s1"><data key="r">1e10</data></edge><edge source="s1" target="h1"/></graph></graphml>`)
}
