/* Stand-ins for parts of Windows 10 that Qt calls and Wine 8 lacks. They go into Wine's folder, never into a bundle. */

#define OK 0
#define NO_INTERFACE 0x80004002

/* A COM object is a pointer to its methods. The first six are IInspectable's. */
typedef struct { void **methods; } Object;

long zero(void) { return 0; }

static long count_references(void) { return 1; }

/* The first 32 bits of an id tell these interfaces apart. */
static long query_interface(Object *self, const unsigned *id, Object **found) {
    switch (*id) {
    case 0x00000000: /* IUnknown */
    case 0x00000035: /* IActivationFactory */
    case 0xaf86e2e0: /* IInspectable */
    case 0x85361600: /* IUISettings */
    case 0x03021be4: /* IUISettings3 */
        *found = self;
        return OK;
    }
    *found = 0;
    return NO_INTERFACE;
}

#define INSPECTABLE query_interface, count_references, count_references, zero, zero, zero

/* The light theme, with a blue accent. */
static long get_colour(Object *self, int kind, unsigned char argb[4]) {
    static const unsigned char background[] = {255, 255, 255, 255}, text[] = {255, 0, 0, 0}, accent[] = {255, 0, 120, 215};
    const unsigned char *colour = accent;
    if (kind == 0) colour = background;
    if (kind == 1) colour = text;
    for (int i = 0; i < 4; i++) argb[i] = colour[i];
    return OK;
}

static void *settings_methods[] = {INSPECTABLE, get_colour, zero, zero};
static Object settings = {settings_methods};

static long activate(Object *self, Object **made) {
    *made = &settings;
    return OK;
}

static void *factory_methods[] = {INSPECTABLE, activate};
static Object factory = {factory_methods};

long DllGetActivationFactory(void *class_name, Object **found) {
    *found = &factory;
    return OK;
}
