package volume

import (
	"os"

	"golang.org/x/sys/unix"
)

func syncFileSystem(file *os.File) error {
	return os.NewSyscallError("syncfs", unix.Syncfs(int(file.Fd())))
}

func freeBytes(folder string) (int64, error) {
	var stat unix.Statfs_t
	if err := unix.Statfs(folder, &stat); err != nil {
		return 0, os.NewSyscallError("statfs", err)
	}
	if stat.Blocks == 0 { // Some network file systems do not report a size.
		return 0, unix.ENOTSUP
	}
	return int64(stat.Bavail * uint64(stat.Bsize)), nil
}
