package simulation

import (
	"fmt"
	"slices"
	"strings"

	"greensim/devices"
	"greensim/netsim"
	"greensim/results"
	"greensim/sim"
	"greensim/sim/param"
	"greensim/traffic"
)

// VMKeys are a scenario's keys for virtual machines.
type VMKeys struct {
	VMs *VMs `key:"vms" help:"virtual machines, in which all tasks then run; by default there are none"`
}

// VMs says what virtual machines there are, and when they move.
type VMs struct {
	Types         []param.Named[VMType] `key:"types" default:"{standard: {}}" help:"types of VM, by names of your choice; VMs are numbered from 0 in the order written"`
	Placement     string                `key:"placement" default:"spread" oneof:"spread pack" help:"where VMs start: on each server in turn, or on the lowest-numbered with room"`
	Overcommit    float64               `key:"overcommit" default:"2" min:"1" max:"1000" help:"the most virtual cores for each real one"`
	Migration     PreCopy               `key:"migration" help:"how a VM moves"`
	Moves         []Move                `key:"moves" help:"migrations at set times"`
	Consolidation Consolidation         `key:"consolidation" default:"none" help:"what decides on other migrations"`
}

// A VMType is some VMs of one size.
type VMType struct {
	Count     *int      `key:"count" min:"1" max:"1000000" help:"number of VMs; by default as many as there are servers"`
	Cores     int       `key:"cores" default:"2" min:"1" max:"4096" help:"the most cores that its tasks use at a time"`
	Memory    sim.Bytes `key:"memory" default:"4GB" above:"0B" max:"100TB" help:"memory that it holds on its host, shares among its tasks, and copies when it moves"`
	Disk      sim.Bytes `key:"disk" default:"0B" min:"0B" max:"100TB" help:"local disk space that it holds, shares among its tasks, and copies once when it moves"`
	DirtyRate sim.Rate  `key:"dirty_rate" default:"100Mbps" min:"0bps" help:"how fast it overwrites its memory"`
}

func (t *VMType) size() devices.Size {
	return devices.Size{Cores: t.Cores, Memory: t.Memory, Disk: t.Disk}
}

func (t *VMType) count(servers int) int {
	if t.Count == nil {
		return servers
	}
	return *t.Count
}

// A Move is one scripted migration.
type Move struct {
	VM int      `key:"vm" min:"0" help:"the VM's number"`
	To int      `key:"to" min:"0" help:"the number of the server that it moves to"`
	At sim.Time `key:"at" min:"0s" help:"when it starts to move"`
}

// A vmStart is where one VM begins a run.
type vmStart struct {
	*VMType
	host int
}

func migrationFeature() feature {
	return feature{
		kinds:   []param.Kind{NoConsolidation{}, Thresholds{}},
		metrics: columnsOf((&migrationTally{}).metrics()),
		series:  []results.Column{migratingColumn()},
		tables:  []Table{migrationsTable()},
		prepare: func(p *Plan) (starter, []param.Problem) {
			if p.spec.VMs == nil {
				return nil, nil
			}
			starts, problems := p.placeVMs()
			if problems == nil {
				problems = append(p.checkMoves(starts), p.checkVMWorkload()...)
			}
			if _, idle := p.spec.VMs.Consolidation.(NoConsolidation); !idle && p.spec.Network.Model == netsim.PacketModel && p.site.Duration.After(sim.Seconds(3600)) {
				p.notes = append(p.notes, "hours of consolidation are slow to simulate packet by packet; network.model: flow is far quicker")
			}
			p.extraMemory += sim.Bytes(len(starts)) * sim.KB
			return func(r *run) (driver, error) { return startVMs(r, starts), nil }, problems
		},
	}
}

// A hostRoom is what is left of a server for more VMs.
type hostRoom struct {
	devices.Size     // Cores are virtual
	widest       int // its real cores
}

func (h *hostRoom) takes(size devices.Size) bool {
	return size.Cores <= min(h.Cores, h.widest) && size.Memory <= h.Memory && size.Disk <= h.Disk
}

// claim takes (count 1) or gives back (count −1) a VM's room.
func (h *hostRoom) claim(size devices.Size, count int) {
	h.Cores -= count * size.Cores
	h.Memory -= sim.Bytes(count) * size.Memory
	h.Disk -= sim.Bytes(count) * size.Disk
}

func (p *Plan) emptyHosts() (hosts []hostRoom) {
	for i, group := range p.spec.Servers {
		room := hostRoom{group.Value.Size(), group.Value.Cores}
		room.Cores = int(float64(room.Cores)*p.spec.VMs.Overcommit + 1e-9)
		hosts = append(hosts, slices.Repeat([]hostRoom{room}, p.counts[i])...)
	}
	return hosts
}

func (p *Plan) placeVMs() (starts []vmStart, problems problemList) {
	vms, hosts, at := p.spec.VMs, p.emptyHosts(), 0
	if len(vms.Types) == 0 {
		problems.add("vms.types", "there are none; name one, as in {small: {cores: 1}}")
	}
	for i := range vms.Types {
		kind := &vms.Types[i].Value
		count := kind.count(len(hosts))
		if vms.Placement == "pack" {
			at = 0
		}
		for placed := range count {
			for tried := 0; !hosts[at].takes(kind.size()); at = (at + 1) % len(hosts) {
				if tried++; tried == len(hosts) {
					problems.add("vms.types."+vms.Types[i].Name, "the servers have room for only %d of these %d VMs (%d cores, %v of memory, %v of disk, overcommit %g)",
						placed, count, kind.Cores, kind.Memory, kind.Disk, vms.Overcommit)
					return nil, problems
				}
			}
			hosts[at].claim(kind.size(), 1)
			if starts = append(starts, vmStart{kind, at}); vms.Placement == "spread" {
				at = (at + 1) % len(hosts)
			}
		}
	}
	return starts, problems
}

func (p *Plan) checkMoves(starts []vmStart) (problems problemList) {
	hosts := p.emptyHosts()
	for i, move := range p.spec.VMs.Moves {
		switch key := fmt.Sprintf("vms.moves.%d.", i); {
		case move.VM >= len(starts):
			problems.add(key+"vm", "VMs are numbered 0 to %d", len(starts)-1)
		case move.To >= len(hosts):
			problems.add(key+"to", "servers are numbered 0 to %d", len(hosts)-1)
		case !hosts[move.To].takes(starts[move.VM].size()):
			problems.add(key+"to", "server %d is too small for VM %d", move.To, move.VM)
		case !move.At.Before(p.site.Duration):
			problems.add(key+"at", "%v is not within the run (duration: %v)", move.At, p.site.Duration)
		}
	}
	return problems
}

func (p *Plan) checkVMWorkload() (problems problemList) {
	if p.spec.ServerModel.SharedTimer {
		problems.add("vms", "VMs cannot be used with server_model.shared_timer")
	}
	switch workload := p.spec.Workload.(type) {
	case traffic.FlowWorkload:
	case traffic.TaskWorkload:
		problems = append(problems, p.checkFitsAVM(workload)...)
	default:
		problems.add("vms", "only tasks run in VMs, and the workload is %s", param.NameOf(workload))
	}
	return problems
}

func (p *Plan) checkFitsAVM(workload traffic.TaskWorkload) []param.Problem {
	if p.spec.VMs == nil {
		return nil
	}
	task := leastPart(workload.Sample())
	var reasons []string
	for _, kind := range p.spec.VMs.Types {
		lack := kind.Value.size().Lacks(&task, "VM")
		if lack == "" {
			return nil
		}
		reasons = append(reasons, kind.Name+": "+lack)
	}
	return []param.Problem{param.Problemf("vms.types", "no VM can run these tasks (%s)", strings.Join(reasons, "; "))}
}
