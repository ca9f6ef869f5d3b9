package mapreduce

import (
	"slices"

	"greensim/devices"
	"greensim/netsim"
	"greensim/schedulers"
	"greensim/sim"
	"greensim/topologies"
)

// Disk describes the disk of every server.
type Disk struct {
	Bandwidth sim.Rate  `key:"bandwidth" default:"100MB/s" min:"1kbps" help:"rate that all the reads and writes on a server's disk share"`
	Power     sim.Power `key:"power" default:"5W" min:"0W" max:"100kW" help:"power that a server's disk adds while it reads or writes"`
}

// A Site is the hardware of one run. Fill in its exported fields and do not
// copy it. Servers are known by their index in Fleet.Servers.
type Site struct {
	Engine  *sim.Engine
	Graph   *topologies.Graph
	Network netsim.Network
	Router  *topologies.Router
	Fleet   *devices.Fleet
	Seed    sim.Seed        // the source of random streams
	Room    schedulers.Room // nil without cooling
	Disk    Disk
	Warmup  sim.Time
	// LongestRepair is the longest that any fault lasts, of those that end.
	LongestRepair sim.Time
	// OnAttempt, if set, is told of every attempt at a task as it ends.
	OnAttempt func(Attempt)
	// OnJob, if set, is told of every job as it ends or as its cluster stops.
	OnJob func(*Job)

	machines  []*machine // made at first use
	works     []*Work    // in progress
	freeParts []*part
	flows     uint64
	clusters  []*Cluster // running
}

type machine struct {
	disk, cores *Device
	holds       int
}

func (s *Site) machine(server int) *machine {
	if s.machines == nil {
		s.machines = make([]*machine, len(s.Fleet.Servers))
	}
	if s.machines[server] == nil {
		hardware := &s.Fleet.Servers[server]
		s.machines[server] = &machine{
			disk: s.newDevice(server, float64(s.Disk.Bandwidth)/8, 1, func(change int) {
				s.Hold(server, change)
				hardware.AddWatts(float64(change) * float64(s.Disk.Power))
			}),
			cores: s.newDevice(server, hardware.CoreSpeed, hardware.Cores, func(change int) {
				hardware.AddBusyCores(float64(change))
			}),
		}
	}
	return s.machines[server]
}

// Hold keeps a server awake. Pass 1 to begin and −1 to end.
func (s *Site) Hold(server, count int) {
	m := s.machine(server)
	if m.holds += count; m.holds == max(count, 0) {
		s.Fleet.Servers[server].AddTransfers(count)
	}
}

// Rack returns the index of a server's rack.
func (s *Site) Rack(server int) int { return int(s.Graph.Nodes[s.Graph.Servers[server]].Rack) }

// FabricChanged must follow every failure and repair. failed is the server that
// has just gone down, or topologies.None. It breaks off the Work that uses that
// server, and tells the clusters.
func (s *Site) FabricChanged(failed int) {
	if failed != topologies.None {
		for _, w := range slices.Clone(s.works) {
			if w.Uses(failed) {
				w.Break()
			}
		}
	}
	for _, c := range slices.Clone(s.clusters) {
		c.fabricChanged(failed)
	}
}
