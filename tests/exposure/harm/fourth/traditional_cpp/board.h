/* values shared by the firmware and the flashing script */
#define FLASH_KB 64
#define PAGES FLASH_KB/2
#define GLUE(a,b) a/**/b
#define PORT_NAME tty-usb0
#define   OPTS   fast,verify
