package topologies_test

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"greensim/internal/scratch"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/topologies"
	"greensim/topologies/drawing"
	"greensim/topologies/fabrictest"
)

func fileFabric(t *testing.T, path, keys string) topologies.File {
	t.Helper()
	f := fabric(t, "file path=file_test.go "+keys).(topologies.File)
	f.Path = param.File(path)
	return f
}

func load(t *testing.T, text, keys string) (*topologies.Graph, error) {
	t.Helper()
	path := scratch.Save(t, "fabric.txt", text)
	return topologies.Build(fileFabric(t, path, keys))
}

// summary gives the servers, switches, cables and total rate.
func summary(g *topologies.Graph) string {
	var total sim.Rate
	for _, c := range g.Cables {
		total += c.Rate
	}
	return fmt.Sprint(len(g.Servers), len(g.Nodes)-len(g.Servers), len(g.Cables), total)
}

func TestPublicFilesLoadAsTheyAre(t *testing.T) {
	const folder = "../../shared/data/topology"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public files are absent")
	}
	for _, c := range []struct{ file, keys, want, node string }{
		{"Abilene.graphml", "", "11 11 25 25Gbps", "new york"},
		{"Abilene.graphml", "servers_per_switch=4 link_rate=10Gbps", "44 11 58 184Gbps", "Denver-server-3"},
		// 39 edges have rates, which sum to 278.81 Gb/s.
		{"Geant2012.graphml", "", "40 40 101 340.81Gbps", "NL"},
		// Of 59 edges, 12 are loops and 15 are for management.
		{"cumulus-cldemo-topology.dot", "", "5 9 32 32Gbps", "edge01"},
		{"cumulus-cldemo-topology.dot", "keep_management=true", "6 10 47 47Gbps", "oob-mgmt-switch"},
		{"hpcc-fat.txt", "", "320 56 480 96Tbps", "375"},
		{"leafspine-small-topology.dot", "servers_per_switch=8", "16 4 20 20Gbps", "spine02"},
		{"generated/nx_jellyfish.graphml", "", "20 10 40 220Gbps", "h19"},
		{"generated/nx_jellyfish.edgelist", "", "20 10 40 220Gbps", "h19"},
		{"generated/nx_jellyfish.plain.edgelist", "", "20 10 40 40Gbps", "h19"},
	} {
		f := fileFabric(t, filepath.Join(folder, c.file), c.keys)
		g := build(t, f)
		if _, found := g.Find(c.node); summary(g) != c.want || !found {
			t.Errorf("%s %s: got %s, want %s and a node called %s", c.file, c.keys, summary(g), c.want, c.node)
		}
		fabrictest.Run(t, f, fabrictest.Ports{})
	}
}

func TestOneFabricInManyForms(t *testing.T) {
	const graphML = `<graphml><key id="r" for="edge" attr.name="capacity"><default>1e9</default></key>
<graph edgedefault="undirected"><edge source="s1" target="s2"><data key="r">1e10</data></edge>
<node id="s1"/><node id="s2"/><node id="h1"/><node id="h2"/><edge source="h1" target="s1"/><edge source="h2" target="s2"/></graph></graphml>`
	for name, c := range map[string]struct{ text, keys string }{
		"GraphML":      {text: graphML},
		"Latin-1":      {text: `<?xml version="1.0" encoding="ISO-8859-1"?><!-- caf` + "\xe9 -->" + graphML},
		"DOT":          {text: `/* lab */ graph { h1 -- s1; s2 -- h2; s1:p1 -- s2:p1 [bandwidth="10G"] }`},
		"DOT defaults": {text: `strict graph "a b" { { node [type=host]; x; y } x -- a -- b -- y; edge [rate="10Gbps"]; {a} -- {b} [speed="10GbE"] }`},
		"digraph":      {text: `digraph { h1 -> s1 -> h1; h2 -> s2; s1 -> s2; s2 -> s1 [rate="10Gb/s"] }`},
		"HPCC":         {text: "4 2 3\n2 3\n0 2 1Gbps 0.001ms 0\n1 3 1Gbps 1us 0\n2 3 10Gbps 1us 0\n\nFirst line: total node #\n"},
		"CSV":          {text: "source,target,rate\nh1,s1,\nh2,s2,1Gbps\ns1,s2,10Gbps\n"},
		"spreadsheet":  {text: "\ufeffMy lab;;\r\n;;\r\nRate (Gbps);\"FROM\";To\r\n1;h1;s1\r\n1; h2 ;s2\r\n\r\n10;s1;s2\r\n;;\r\n"},
		"commas":       {text: "from;to;rate_gbps\nh1;s1;0,5\nh2;s2;1,500\ns1;s2;10\n"},
		"thousands":    {text: "from,to,rate_mbps\nh1,s1,\"1,000.0\"\nh2,s2,\"1,000\"\ns1,s2,\"10,000\"\n"},
		"capitals":     {text: "SRC,DST,RATE_GBPS\nh1,s1,1\nh2,s2,1\ns1,s2,10\n"},
		"no header":    {text: "h1\ts1\nh2\ts2\ns1\ts2\t10Gbps\t5us"},
		"networkx":     {text: "# made by hand\nh1 s1 {}\nh2 s2 {'weight': 3, 'x': 'a, b'}\ns1 s2 {'capacity': np.float64(10000000000.0)}\n"},
		"both ways":    {text: "h1 s1\ns1 h1\nh2 s2\ns2 h2\ns1 s2 10G\ns2 s1 10G\n"},
		"given unit":   {"h1 s1 1000\nh2 s2 1000\ns1 s2 10000\n", "rate_unit=Mbps"},
		"given column": {"u,v,weight\nh1,s1,1\nh2,s2,1\ns1,s2,10\n", "rate_attribute=weight rate_unit=Gbps"},
		"given nodes":  {"a 1\nb 2\n1 2 10G\n2 spare\n", "server_nodes=[A,b*] ignore=spare"},
		"no servers":   {"1 2 0.5\n", "rate_attribute=none link_rate=10Gbps"},
	} {
		g, err := load(t, c.text, c.keys)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := summary(g); got != "2 2 3 12Gbps" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestSpellingsOfOneCable(t *testing.T) {
	for _, text := range []string{
		"from;to;rate_mbps;delay_us\nh1;s1;2.500;1,5\n",
		"from;to;rate;delay\nh1;s1;2.500 Mbps;1,5 us\n",
		"from;to;rate;delay\nh1;s1;2,5Gbps;1500ns\n",
		"from,to,rate,delay (usec)\nh1,s1,\"2,500.0Mbps\",1.5us\n",
		`strict graph { edge [rate="1G"]; h1 -- s1 [delay="9us" delay="1.5us"]; s1 -- h1 [rate="2.5G"] }`,
		"# my lab\n\n2 1 1\n1\n0 1 2.5Gbps 1.5us 0\n",
	} {
		g, err := load(t, text, "")
		if err != nil || g.Cables[0].Rate != 2.5e9 || g.Cables[0].Delay.Seconds() != 1.5e-6 {
			t.Errorf("%q gives %+v, %v", text, g, err)
		}
	}
}

func TestEveryColumnIsReadOrNamed(t *testing.T) {
	g, err := load(t, "source,target,throughput_kbps,speed,count,prop delay (us)\nh1,s1,2000000,10G,2,50\n", "rate_attribute=throughput_kbps")
	if err != nil || g.Cables[0].Rate != 2e9 || g.Cables[0].Delay.Seconds() != 50e-6 || !strings.Contains(fmt.Sprint(g.Notes), "): speed, count") {
		t.Errorf("got %+v, %v", g, err)
	}
}

func TestBadFilesAreRefusedByCause(t *testing.T) {
	for _, c := range []struct{ text, keys, want string }{
		{"", "", "no nodes"},
		{"source,target,rate_mbps\nh1,s1,10\n", "rate_unit=Gbps", "rate_unit gives another"},
		{"source,target,delay,prop delay\nh1,s1,5us,1us\n", "", "choose one with delay_attribute"},
		{"\x1f\x8b\x00", "", "cut short"},
		{"h1 s1\nh2 s1\nh3 s2\n", "", "cut off from the rest of the network: h3"},
		{"graph { h1 -- s1 -- h2; server9 }", "", "cut off from the rest of the network: server9"},
		{"h1 s1\nh2 s1\nh2 s2\nh3 s2\nh4 s2\nh1 s3\n", "", "h1; servers do not forward packets here, unless relay is true"},
		{"left,right\nh1,s1\n", "", "switches are cut off from every server: left, right"},
		{"h1 s1\nH1 s1\n", "", `two nodes are called "H1"`},
		{"h1 h2\n", "", "no switch for outside traffic"},
		{"h1 s1\nh2\n", "", "line 2: an edge needs two nodes"},
		{"h1 s1 10\n", "", "10 has no unit: set rate_unit"},
		{"h1 s1 NaN\n", "", "line 1"},
		{"h1 s1 0\n", "", "below 1kbps"},
		{"h1 s1 1G 5\n", "", "5 has no unit: set delay_unit"},
		{"h1 s1 1G -5us\n", "", "not between 0s and 1s"},
		{"from;to;rate_mbps\nh1;s1;2.500\n", "", "may be 2.5 or 2500"},
		{"from,to,rate (Mb)\nh1,s1,100\n", "", "line 2"},
		{"<graphml>" + strings.Repeat("<a>", 100), "", "nested deeper than the limit of 64"},
		{"h1 s1 1G\ns1 h1 10G\n", "", "1Gbps one way and 10Gbps the other"},
		{"h1 s1\n", "rate_attribute=speed", `no edge has "speed"`},
		{"host1 s1\n", "server_nodes=hots1", `no node is called "hots1"; did you mean "host1"?`},
		{"s1 s2\n", "servers_per_switch=0", "no servers"},
		{"s1 s2\n", "servers_per_switch=2000000", "too large"},
		{`<graphml><graph><node id="a"/><edge source="a" target="b"/></graph></graphml>`, "", `unknown node "b"`},
		{`<graphml><graph><node id="a"/>`, "", "unexpected EOF"},
		{"graph {" + strings.Repeat("{", 200) + "a" + strings.Repeat("}", 201), "", "nest more than 100"},
		{"3 1 2\n2\n0 2 1Gbps 1us 0\n1 7 1Gbps 1us 0\n", "", "line 4: the link names the unknown node 7"},
		{"3 1 2\n2\n0 2 1Gbps 1us 0\n", "", "promises 2 links, but it has 1"},
		{"2000000000 1 1\n2\n0 2 1Gbps 1us 0\n", "", "too large"},
	} {
		if _, err := load(t, c.text, c.keys); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestTiersAndGatewaysFollowTheShapeOfAFile(t *testing.T) {
	g, err := load(t, "h1 a\nh2 b\na m\nb n\nm top\nn top\ntop printer\n", "")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a": "access", "m": "aggregation", "top": "core"} {
		if n, _ := g.Find(name); g.Tiers[g.Nodes[n].Tier].Name != want {
			t.Errorf("%s is not in the %s tier", name, want)
		}
	}
	if !strings.Contains(strings.Join(g.Notes, "\n"), "servers): printer") {
		t.Errorf("no note points out the dead end: %q", g.Notes)
	}
	if got := g.Name(g.Gateway[0]); got != "top" || len(g.Racks) != 2 {
		t.Errorf("the gateway is %s, and there are %d racks", got, len(g.Racks))
	}
}

func TestExportedFabricsLoadUnchanged(t *testing.T) {
	awkward, err := load(t, "source,target\nh1,\"a \"\"<b>\"\" & \\\"\n", "")
	if err != nil {
		t.Fatal(err)
	}
	graphs := []*topologies.Graph{awkward, build(t, fabric(t, "three-tier aggregation_billed_ports=2"))}
	for _, f := range sizedKinds(t, 30) {
		graphs = append(graphs, build(t, f))
	}
	for _, g := range graphs {
		for _, write := range []func(io.Writer) error{g.Document().WriteDOT, g.Document().WriteGraphML} {
			var text bytes.Buffer
			writeErr := write(&text)
			loaded, err := load(t, text.String(), "")
			if err = cmp.Or(writeErr, err); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(loaded.Document(), g.Document()) || !slices.Equal(loaded.Cables, g.Cables) || len(loaded.Notes) > 0 {
				t.Errorf("%v; this changed on loading:\n%.600s", loaded.Notes, &text)
			}
		}
	}
}

func TestDamagedFilesAreRefusedOrUsable(t *testing.T) {
	var dot, graphML strings.Builder
	document := build(t, fabric(t, "dcell n=2 k=1")).Document()
	if err := cmp.Or(document.WriteDOT(&dot), document.WriteGraphML(&graphML)); err != nil {
		t.Fatal(err)
	}
	samples := []string{
		dot.String(), graphML.String(), "4 2 3\n2 3\n0 2 1Gbps 1us 0\n1 3 1Gbps 1us 0\n2 3 10Gbps 1us 0\n",
		"from,to,rate\nh1,a,1G\nh1,b,1G\nh2,a,\n\"h3\",b,1G\na,b,2G\n", "h1 a {'bw': 1e9}\nh2 b {}\na b {}\nb c {}\n",
	}
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.SampledFrom(samples).Draw(rt, "sample")
		for range rapid.IntRange(1, 3).Draw(rt, "edits") {
			start := rapid.IntRange(0, len(text)).Draw(rt, "start")
			end := rapid.IntRange(start, min(start+30, len(text))).Draw(rt, "end")
			text = text[:start] + rapid.StringOfN(rapid.RuneFrom([]rune("01ah,\"{}<- \n")), 0, 2, -1).Draw(rt, "patch") + text[end:]
		}
		if g, err := load(t, text, ""); err == nil {
			if err := cmp.Or(measure(rt, g).WriteTable(io.Discard), drawing.WriteSVG(io.Discard, g, "")); err != nil {
				rt.Fatal(err)
			}
		}
	})
}
