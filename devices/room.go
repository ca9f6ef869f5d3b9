package devices

import (
	"fmt"
	"math"

	"greensim/sim"
)

// A store is memory and disk space.
type store struct{ memory, disk sim.Bytes }

func (s *store) add(memory, disk sim.Bytes) { s.memory, s.disk = s.memory+memory, s.disk+disk }

func (s *store) covers(need Need) bool { return need.Memory <= s.memory && need.Disk <= s.disk }

// FreeCores returns how many cores that hold no job and no reservation are open to tasks.
func (s *Server) FreeCores() int {
	if !s.fleet.virtual {
		return s.emptyCores
	}
	var spare int
	for _, vm := range s.vms {
		spare += vm.spareCores
	}
	return min(spare, s.emptyCores)
}

// Places returns how many copies of a task with no deadline would fit now.
func (s *Server) Places(task *Task) (places int) {
	if !s.fleet.virtual {
		return Size{s.emptyCores, s.free.memory, s.free.disk}.Holds(task)
	}
	for _, vm := range s.vms {
		if !vm.closed {
			places += Size{vm.spareCores, vm.free.memory, vm.free.disk}.Holds(task)
		}
	}
	return min(places, s.emptyCores/task.Width())
}

// FreeMemory returns the memory that is open to tasks: with VMs, theirs.
func (s *Server) FreeMemory() sim.Bytes { return s.openStore().memory }

// FreeDisk is FreeMemory for disk space.
func (s *Server) FreeDisk() sim.Bytes { return s.openStore().disk }

func (s *Server) openStore() (open store) {
	if !s.fleet.virtual {
		return s.free
	}
	for _, vm := range s.vms {
		open.add(vm.free.memory, vm.free.disk)
	}
	return open
}

// Fits reports whether the server would admit a task now.
func (s *Server) Fits(need Need) bool {
	_, ok := s.find(need, nil, nil)
	return ok
}

// MayFit is false only if Fits would be, and will stay so until the server
// next changes. An index can rely on it.
func (s *Server) MayFit(need Need) bool {
	if open := s.openStore(); !open.covers(need) {
		return false
	}
	if need.Rate == 0 {
		return max(need.Cores, 1) <= s.FreeCores()
	}
	return need.Cores <= s.Cores && need.Rate <= s.SpareRate()
}

// SpareRate bounds the Need.Rate that Fits can accept until the server next changes.
func (s *Server) SpareRate() (spare float64) {
	switch {
	case s.down || s.fleet.virtual && len(s.vms) == 0:
		return 0
	case s.emptyCores > 0 && s.fleet.shared == nil:
		return s.pace.top
	}
	for i := range s.cores {
		spare = max(spare, s.spareRateOn(i))
	}
	return spare
}

// SpareRates is SpareRate for tasks of 1, 2, 3 and more cores, as many as rates
// has room for. Under the shared timer it sets no bound, since merely asking
// whether a task fits changes the server.
func (s *Server) SpareRates(rates []float64) {
	if s.fleet.shared != nil {
		for i := range rates {
			rates[i] = math.Inf(1)
		}
		return
	}
	clear(rates)
	for i := range s.cores {
		rate, at := s.spareRateOn(i), len(rates)
		for at > 0 && rates[at-1] < rate {
			at--
		}
		if at < len(rates) {
			copy(rates[at+1:], rates[at:])
			rates[at] = rate
		}
	}
}

// spareRateOn relies on this: a part that gets just what it needs has a required
// rate that stands still until some part finishes.
func (s *Server) spareRateOn(core int) float64 {
	c := &s.cores[core]
	if share := c.share(s.pace.top); c.highest <= share || !s.pace.exact() || s.overtaken(core) {
		return share
	}
	return 0
}

// RoomMayGrow reports whether a core may come to admit more with no change to
// the server, since its parts are getting ahead of their deadlines.
func (s *Server) RoomMayGrow() bool {
	for i := range s.cores {
		if c := &s.cores[i]; s.spareRateOn(i) > 0 && c.highestRequired(s.fleet.engine.Now()) > c.share(s.pace.top) {
			return true
		}
	}
	return false
}

// find looks for room in one VM or, if that is nil, in the first that has it.
// It names the cores in parts, unless that is nil.
func (s *Server) find(need Need, only *VM, parts []part) (vm *VM, ok bool) {
	if only != nil || !s.fleet.virtual {
		return only, s.pick(need, only, parts)
	}
	for _, vm := range s.vms {
		if !vm.closed && s.pick(need, vm, parts) {
			return vm, true
		}
	}
	return nil, false
}

// pick takes the lowest-numbered cores that admit a task.
func (s *Server) pick(need Need, vm *VM, parts []part) bool {
	found, spare := 0, len(s.cores)
	if vm != nil {
		spare = vm.spareCores
	}
	for i := range s.cores {
		if !s.coreAdmits(i, need, vm) {
			continue
		}
		if vm == nil || vm.partsOn[i] == 0 {
			if spare--; spare < 0 {
				continue
			}
		}
		if parts != nil {
			parts[found].index = i
		}
		if found++; found >= need.Cores {
			return true
		}
	}
	return false
}

func (s *Server) coreAdmits(i int, need Need, vm *VM) bool {
	c, now := &s.cores[i], s.fleet.engine.Now()
	if s.fleet.shared != nil {
		s.noticeInPassing(c, now)
	}
	return !s.down && s.storeOf(vm).covers(need) && c.admits(now, need.Rate, s.pace.top)
}

func (s *Server) storeOf(vm *VM) *store {
	if vm != nil {
		return &vm.free
	}
	return &s.free
}

// A Size is the room in an empty server or VM.
type Size struct {
	Cores        int
	Memory, Disk sim.Bytes
}

// Size returns the room in an empty server.
func (h *Hardware) Size() Size { return Size{h.Cores, h.Memory, h.Disk} }

// Holds returns how many copies of a task there is room for, on cores of their own.
func (s Size) Holds(task *Task) int {
	copies := sim.Bytes(s.Cores / task.Width())
	if task.Memory > 0 {
		copies = min(copies, s.Memory/task.Memory)
	}
	if task.Disk > 0 {
		copies = min(copies, s.Disk/task.Disk)
	}
	return int(copies)
}

// Lacks says what a task needs more of than the holder has, or returns "".
func (s Size) Lacks(task *Task, holder string) string {
	switch {
	case task.Width() > s.Cores:
		return fmt.Sprintf("a task needs %d cores and a %s has %d", task.Width(), holder, s.Cores)
	case task.Memory > s.Memory:
		return fmt.Sprintf("a task needs %v of memory and a %s has %v", task.Memory, holder, s.Memory)
	case task.Disk > s.Disk:
		return fmt.Sprintf("a task needs %v of disk and a %s has %v", task.Disk, holder, s.Disk)
	}
	return ""
}

// Sizes returns the room that tasks would have if the server were empty: its
// own, or that of each of its VMs.
func (s *Server) Sizes() (sizes []Size) {
	if !s.fleet.virtual {
		return []Size{s.Size()}
	}
	for _, vm := range s.vms {
		sizes = append(sizes, vm.Size)
	}
	return sizes
}
