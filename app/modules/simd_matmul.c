// Importing this module gives NumPy a SIMD loop for float32 `@`, where the classifier spends its
// time. NumPy's wheel for Pyodide has no BLAS, and its plain loop would take a third of a reading.
// Each sum is taken in the same order as there, so the results are the same.

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#include <Python.h>
#include <numpy/arrayobject.h>
#include <numpy/ufuncobject.h>
#include <wasm_simd128.h>

enum { ROWS = 4, LANES = 4, VECTORS = 2, COLUMNS = VECTORS * LANES };  // a tile fits in registers

static PyUFuncGenericFunction plain_loop;

// The bytes from one row, or column, to the next, in the order in which NumPy gives them.
typedef struct { npy_intp a_row, a_column, b_row, b_column, c_row, c_column; } Strides;

static inline void multiply_tile(char *a, char *b, char *c, int rows, npy_intp inner, Strides by) {
    v128_t sums[ROWS][VECTORS] = {0};
    for (npy_intp k = 0; k < inner; k++, a += by.a_column, b += by.b_row)
        for (int row = 0; row < rows; row++) {
            v128_t factor = wasm_v128_load32_splat(a + row * by.a_row);
            for (int v = 0; v < VECTORS; v++) {
                v128_t product = wasm_f32x4_mul(factor, wasm_v128_load((v128_t *)b + v));
                sums[row][v] = wasm_f32x4_add(sums[row][v], product);
            }
        }
    for (int row = 0; row < rows; row++)
        for (int v = 0; v < VECTORS; v++)
            wasm_v128_store((v128_t *)(c + row * by.c_row) + v, sums[row][v]);
}

// c = a @ b, for one pair of matrices whose product is a whole number of tiles wide.
static void loop(char **matrices, const npy_intp *sizes, const npy_intp *steps, void *data) {
    npy_intp pairs = sizes[0], rows = sizes[1], inner = sizes[2], columns = sizes[3];
    Strides by = *(const Strides *)(steps + 3);
    if (pairs != 1 || columns % COLUMNS || by.b_column != sizeof(float) || by.c_column != sizeof(float))
        return plain_loop(matrices, sizes, steps, data);
    for (npy_intp row = 0; row < rows; row += rows - row >= ROWS ? ROWS : 1)
        for (npy_intp column = 0; column < columns; column += COLUMNS) {
            char *a = matrices[0] + row * by.a_row, *b = matrices[1] + column * by.b_column;
            char *c = matrices[2] + row * by.c_row + column * by.c_column;
            // With a constant count of rows, the compiler unrolls the tile.
            if (rows - row >= ROWS) multiply_tile(a, b, c, ROWS, inner, by);
            else multiply_tile(a, b, c, 1, inner, by);
        }
}

PyMODINIT_FUNC PyInit_simd_matmul(void) {
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "simd_matmul"};
    if (PyUFunc_ImportUFuncAPI() < 0) return NULL;
    PyObject *matmul = PyImport_ImportModuleAttrString("numpy", "matmul");
    if (!matmul) return NULL;
    int types[] = {NPY_FLOAT, NPY_FLOAT, NPY_FLOAT};
    PyUFunc_ReplaceLoopBySignature((PyUFuncObject *)matmul, loop, types, &plain_loop);
    Py_DECREF(matmul);
    return PyModule_Create(&module);
}
