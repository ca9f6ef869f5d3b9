package scenario

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"greensim/experiments/presets"
	"greensim/experiments/simulation"
	"greensim/sim/param"
	"greensim/topologies"
)

func resolve(document string, set ...string) (*Scenario, error) {
	root, errs := param.Parse(strings.NewReader(document), param.Origin{Source: "s.yaml"})
	if errs != nil {
		return nil, errs
	}
	draft, errs := New(simulation.Kinds(), Document{Root: root})
	if errs != nil {
		return nil, errs
	}
	settings, errs := ParseSettings(set)
	if errs != nil {
		return nil, errs
	}
	s, errs := draft.Set(nil, settings).Resolve()
	if errs == nil {
		_, errs = s.Prepare()
	}
	return s, errs.Err()
}

func TestChangingOneKeyIsEnough(t *testing.T) {
	const small, hetero = "base: heros-small\n", "base: heros-small-hetero-published\n"
	for _, c := range []struct {
		name, document string
		set, want      string // words; "key=" wants the key absent
	}{
		{"a new fabric takes the nearest size and its own routing", small, "topology=fat-tree", "topology.k=8 topology.pods= network.routing=auto"},
		{"also at full size", "base: heros-full\ntopology: {kind: Fat-Tree}", "", "topology.k=18"},
		{"unless a size is given, in any order", small, "topology.k=4 topology.kind=fat-tree", "topology.k=4"},
		{"a routing given with it stays", small + "topology: fat-tree\nnetwork.routing: single-path", "", "network.routing=single-path"},
		{"the same fabric keeps all", small, "topology=three-tier", "topology.servers_per_rack=48 network.routing=single-path"},
		{"a first fabric has its own default size", "topology: {kind: three-tier, pods: 2}", "", "topology.pods=2 topology.racks_per_pod=3"},
		{"a count of servers sizes a fabric", small + "topology: {kind: fat-tree, k: 4}", "topology.servers=1000", "topology.k=16"},
		{"a new scheduler drops keys and label", small + "scheduler: {beta: 0.8, label: x}", "scheduler=dens", "scheduler.label= scheduler.beta="},
		{"the same one keeps them", small + "scheduler: {beta: 0.8, label: x}", "scheduler=heros", "scheduler.label=x scheduler.beta=0.8"},
		{"a rate displaces a load", small, "workload.rate=100", "workload.rate=100 workload.load="},
		{"a mix replaces a mix, and hardware stays", hetero + "servers: {HPC: {count: 144}}", "", "servers.hpc.idle_power=200.67W servers.hpc.share= servers.micro= servers.commodity="},
		{"even through a mix without it", hetero + "servers: commodity", "servers=hpc", "servers.hpc.idle_power=200.67W servers.hpc.share=1"},
		{"hardware alone keeps the mix", hetero + "servers: {micro: {cores: 2}}", "", "servers.micro.share=7/12 servers.micro.cores=2 servers.hpc.cores=8"},
		{"a path changes one entry", small, "servers.hpc.count=4", "servers.hpc.count=4 servers.commodity.share=1"},
		{"the default mix can be changed", "duration: 5s", "servers.commodity.cores=2", "servers.commodity.share=1 servers.commodity.max_power=201W"},
		{"a type of one's own", "servers: {big: {share: 1, cores: 64, core_speed: 2e6, idle_power: 90W, max_power: 0.5kW}}", "", "servers.big.max_power=500W servers.commodity="},
		{"a key whose lines are commented out changes nothing", small + "workload:\n#  load: 0.5\ntopology:\nscheduler:\n", "", "workload.load=0.3 topology.servers_per_rack=48 scheduler.kind=heros"},
		{"null brings back the default", small, "network.routing=null", "network.routing=auto"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, err := resolve(c.document, strings.Fields(c.set)...)
			if err != nil {
				t.Fatal(err)
			}
			for _, word := range strings.Fields(c.want) {
				key, want, _ := strings.Cut(word, "=")
				if got := s.Tree().Get(key); got == nil && want != "" || got != nil && got.String() != want {
					t.Errorf("%s is %v, want %q", key, got, want)
				}
			}
		})
	}
}

func TestServerTypesKeepTheOrderWritten(t *testing.T) {
	s, err := resolve("base: heros-small-hetero\nservers: {micro: {share: 50%}, commodity: {share: 50%}}")
	if err != nil || len(s.Spec.Servers) != 2 || s.Spec.Servers[0].Name != "micro" {
		t.Errorf("got %+v, %v", s, err)
	}
}

// What show prints, and what a cluster's tasks read, must be the same scenario.
func TestEveryPresetAndKindReadsBack(t *testing.T) {
	check := func(s *Scenario) {
		want, _ := s.Identity()
		for _, written := range []string{s.Tree().YAML(), s.Tree().Compact()} {
			again, err := resolve(written)
			if err != nil {
				t.Errorf("%s\n%v", written, err)
			} else if got, _ := again.Identity(); got != want {
				t.Errorf("%s\nreads back as\n%s", want, got)
			}
		}
	}
	for _, preset := range presets.All() {
		if preset.IsSweep {
			continue
		}
		s, err := resolve(preset.YAML)
		if err != nil {
			t.Fatalf("%s: %v", preset.Name, err)
		}
		check(s)
	}
	for _, slot := range param.Describe[simulation.Spec](simulation.Kinds()) {
		for _, choice := range slot.Choices {
			if s, err := resolve("duration: 10s", slot.Key+"="+choice.Name); err == nil { // some have required keys
				check(s)
			}
		}
	}
}

func TestHEROSPresetsHaveThePapersServers(t *testing.T) {
	for name, want := range map[string][]float64{
		"heros-small": {144}, "heros-full": {1536}, "heros-small-hetero": {48, 12, 84}, "heros-full-hetero": {512, 128, 896},
	} {
		for _, suffix := range []string{"", "-published"} {
			s, err := resolve("base: " + name + suffix)
			if err != nil || len(s.Spec.Servers) != len(want) {
				t.Fatalf("%s: %+v, %v", name, s, err)
			}
			for i, group := range s.Spec.Servers {
				if got := float64(*group.Value.Share) * float64(serverCount(s.Spec.Topology)); math.Abs(got-want[i]) > 1e-9 {
					t.Errorf("%s%s has %v %s servers, want %v", name, suffix, got, group.Name, want[i])
				}
			}
		}
	}
}

func TestBaseIsFoundBesideItsFile(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"top.yaml": "base: below.yaml\nwarmup: 1s", "below.yaml": "name: below\nduration: 9s"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	draft, errs := Load(simulation.Kinds(), filepath.Join(dir, "top.yaml"), param.Origin{})
	if errs != nil {
		t.Fatal(errs)
	}
	s, errs := draft.Resolve()
	if errs != nil || s.Name != "top" || s.Spec.Duration.Seconds() != 9 {
		t.Errorf("got %+v, %v", s, errs)
	}
}

func TestFabricFromWords(t *testing.T) {
	fabric, err := Fabric(simulation.Kinds(), "fat-tree", []string{"servers=500"})
	if err != nil || fabric.(topologies.Counter).ServerCount() != 432 {
		t.Errorf("got %+v, %v", fabric, err)
	}
	for words, cause := range map[string]string{"servers=500 k=4": "not both", "servers=0": "at least 1", "kk=4": `did you mean "k"`} {
		if _, err := Fabric(simulation.Kinds(), "fat-tree", strings.Fields(words)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want an error with %q", words, err, cause)
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("base: heros-small-hetero\ntopology: {kind: fat-tree, servers: 20}\nservers: {hpc: {count: 16}}\nfaults: []\n", "scheduler.beta=0.5")
	f.Add("servers: hpc\nworkload: {rate: 5, arrivals: poisson}\nswitches.core.port: 3W", "servers={micro: {share: 1/2}, hpc: null}")
	f.Fuzz(func(t *testing.T, document, setting string) {
		root, errs := param.Parse(strings.NewReader(document), param.Origin{})
		if errs != nil || root.Shape != param.Map {
			return
		}
		draft, errs := New(simulation.Kinds(), Document{Root: root})
		if errs != nil {
			return
		}
		settings, _ := ParseSettings([]string{setting})
		if s, errs := draft.Set(nil, settings).Resolve(); errs == nil && s.Scheduler() == "" {
			t.Errorf("no scheduler in\n%s", s.Tree().YAML())
		}
	})
}
