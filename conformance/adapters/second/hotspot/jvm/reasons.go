package jvm

var commonReasons = []string{
	"none", "null_check", "null_assert", "range_check",
	"class_check", "array_check", "intrinsic", "bimorphic",
}

const latestJDK = 27

// laterReasons are in order of number. A JDK numbers those that it has with no gaps.
var laterReasons = []struct {
	name              string
	firstJDK, lastJDK int
}{
	{"profile_predicate", 11, latestJDK},
	{"auto_vectorization_check", 25, latestJDK},
	{"unloaded", 8, latestJDK},
	{"uninitialized", 8, latestJDK},
	{"initialized", 17, latestJDK},
	{"unreached", 8, latestJDK},
	{"unhandled", 8, latestJDK},
	{"constraint", 8, latestJDK},
	{"div0_check", 8, latestJDK},
	{"age", 8, latestJDK},
	{"predicate", 8, latestJDK},
	{"loop_limit_check", 8, latestJDK},
	{"speculate_class_check", 8, latestJDK},
	{"speculate_null_check", 9, latestJDK},
	{"speculate_null_assert", 10, latestJDK},
	{"rtm_state_change", 8, 23},
	{"unstable_if", 8, latestJDK},
	{"unstable_fused_if", 9, latestJDK},
	{"receiver_constraint", 17, latestJDK},
	{"not_compiled_exception_handler", 26, latestJDK},
	{"short_running_long_loop", 26, latestJDK},
}

func (vm JVM) isGraal8() bool { return vm.Variant == JDK8Graal && vm.JDK == 8 }

func (vm JVM) isJDK12To16() bool { return vm.JDK >= 12 && vm.JDK <= 16 }

// Reasons lists the trap reasons that have a name, by number.
func (vm JVM) Reasons() []string {
	reasons := append([]string(nil), commonReasons...)
	if vm.isGraal8() {
		return reasons
	}
	if vm.isJDK12To16() {
		return append(reasons, "profile_predicate")
	}
	for _, reason := range laterReasons {
		if vm.JDK >= reason.firstJDK && vm.JDK <= reason.lastJDK {
			reasons = append(reasons, reason.name)
		}
	}
	return reasons
}

// HistoryNames lists the bytes of the trap history that have a name, by index.
func (vm JVM) HistoryNames(isJVMCIBuild bool) []string {
	names := vm.Reasons()
	if !isJVMCIBuild || vm.JDK == 8 || vm.JDK == 27 || vm.isJDK12To16() {
		return names
	}
	if vm.JDK == 26 {
		names = append(names, "transfer_to_interpreter", "unresolved", "jsr_mismatch")
	} else {
		names = append(names, "aliasing", "transfer_to_interpreter",
			"not_compiled_exception_handler", "unresolved", "jsr_mismatch")
	}
	for _, name := range names {
		names = append(names, "osr:"+name)
	}
	return names
}

// HistoryLength is H, the size of the trap history without its padding.
func (vm JVM) HistoryLength(isJVMCIBuild bool) int {
	switch {
	case vm.isGraal8():
		return 20
	case vm.isJDK12To16() && isJVMCIBuild:
		return 58
	case vm.isJDK12To16():
		return 24
	}
	return len(vm.HistoryNames(isJVMCIBuild))
}
