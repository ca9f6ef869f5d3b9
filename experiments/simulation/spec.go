package simulation

import (
	"slices"

	"greensim/devices"
	"greensim/netsim"
	"greensim/schedulers"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/topologies"
	"greensim/traffic"
)

// Spec is a scenario: all that a run depends on, apart from its seed.
type Spec struct {
	Duration    *sim.Time                          `key:"duration" above:"0s" max:"36500d" help:"simulated time; by default a trace or a set of jobs runs until it is done, and other workloads for 60s"`
	Warmup      sim.Time                           `key:"warmup" default:"0s" min:"0s" help:"time at the start whose energy, packets, tasks and flows are left out of the results; for figures of energy, work that was still to do counts"`
	Topology    topologies.Fabric                  `key:"topology" default:"three-tier" help:"the fabric"`
	Network     netsim.Settings                    `key:"network" help:"how the fabric carries data"`
	Servers     []param.Named[devices.ServerGroup] `key:"servers" default:"{commodity: {share: 100%}}" help:"types of server, which fill the fabric in the order written; commodity, hpc and micro are built in"`
	ServerModel devices.ServerModel                `key:"server_model" help:"how servers save power"`
	Switches    []param.Named[devices.SwitchPower] `key:"switches" help:"power figures by tier, in place of the fabric's own"`
	Workload    traffic.Workload                   `key:"workload" default:"tasks" help:"what the data centre is asked to do"`
	Scheduler   Scheduler                          `key:"scheduler" default:"heros" help:"what places tasks or jobs; workloads of jobs have schedulers, and a default, of their own"`
	Faults      []Fault                            `key:"faults" help:"failures of servers, switches and cables"`
	VMKeys
	CoolingKeys
	CarbonKeys

	inputs *Inputs // nil unless they are shared
}

// Kinds returns every built-in choice for the slots of a Spec.
func Kinds() []param.Kind {
	kinds := slices.Concat(topologies.Kinds(), netsim.Kinds(), traffic.Kinds(), schedulers.Kinds(),
		[]param.Kind{Outage{}, RandomFailures{}, param.Family[Scheduler, schedulers.Policy]()})
	for _, f := range features() {
		kinds = append(kinds, f.kinds...)
	}
	return kinds
}

// Length returns how long a run lasts or, if it ends with its workload, how
// long it may.
func (s *Spec) Length() (length sim.Time, openEnded bool) {
	const usual, longest = 60, 36500 * 86400 // seconds
	if s.Duration != nil {
		return *s.Duration, false
	}
	if workload, ok := s.Workload.(traffic.Finite); ok && workload.Ends() {
		return sim.Seconds(longest), true
	}
	return sim.Seconds(usual), false
}
