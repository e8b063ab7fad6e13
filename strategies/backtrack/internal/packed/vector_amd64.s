//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func andVector(state, mask *uint16, bytes int)
TEXT ·andVector(SB), NOSPLIT, $0-24
	MOVQ state+0(FP), DI
	MOVQ mask+8(FP), SI
	MOVQ bytes+16(FP), CX

loop:
	VMOVDQU -32(DI)(CX*1), Y0
	VPAND   -32(SI)(CX*1), Y0, Y0
	VMOVDQU Y0, -32(DI)(CX*1)
	SUBQ    $32, CX
	JNZ     loop
	VZEROUPPER
	RET

// func settleVector(t *table, state *uint16) bool
//
// Each pass ANDs one mask into the state, and on the way finds an open lane with
// one option, whose mask is the next. The first mask is the state itself.
TEXT ·settleVector(SB), NOSPLIT, $0-17
	MOVQ     t+0(FP), R8
	MOVQ     state+8(FP), DI
	MOVQ     table_scanBytes(R8), R9
	MOVQ     table_stateBytes(R8), R10
	MOVQ     table_openAtBytes(R8), R11
	ADDQ     DI, R11                     // the open bits
	MOVQ     DI, SI                      // the mask
	VPCMPEQW Y15, Y15, Y15               // -1 in each lane
	VPXOR    Y14, Y14, Y14               // 0

pass:
	MOVQ R9, CX

	// The optional lanes and the open bits need no scan.
tail:
	VMOVDQU (DI)(CX*1), Y0
	VPAND   (SI)(CX*1), Y0, Y0
	VMOVDQU Y0, (DI)(CX*1)
	ADDQ    $32, CX
	CMPQ    CX, R10
	JB      tail

	XORL    CX, CX
	XORL    BX, BX   // the last bits seen for open lanes with one option
	MOVQ    R11, R12
	VMOVDQA Y15, Y13 // the least lanes

	// Packing works within halves of vectors, so VPERMQ restores the order.
scan:
	VMOVDQU   (DI)(CX*1), Y0
	VMOVDQU   32(DI)(CX*1), Y1
	VPAND     (SI)(CX*1), Y0, Y0
	VPAND     32(SI)(CX*1), Y1, Y1
	VMOVDQU   Y0, (DI)(CX*1)
	VMOVDQU   Y1, 32(DI)(CX*1)
	VPMINUW   Y0, Y1, Y4
	VPMINUW   Y4, Y13, Y13
	VPADDW    Y15, Y0, Y2
	VPADDW    Y15, Y1, Y3
	VPAND     Y0, Y2, Y2             // x & (x-1)
	VPAND     Y1, Y3, Y3
	VPACKSSWB Y3, Y2, Y2
	VPERMQ    $0xD8, Y2, Y2
	VPCMPEQB  Y14, Y2, Y2
	VPMOVMSKB Y2, AX
	ANDL      (R12), AX
	CMOVLNE   AX, BX
	CMOVQNE   CX, DX                 // where they were seen
	ADDQ      $4, R12
	ADDQ      $64, CX
	CMPQ      CX, R9
	JB        scan

	VPCMPEQW  Y14, Y13, Y13
	VPMOVMSKB Y13, AX
	TESTL     AX, AX
	JNZ       done
	TESTL     BX, BX
	JZ        done

	TZCNTL  BX, BX
	LEAQ    (DX)(BX*2), DX           // twice the lane
	MOVWLZX (DI)(DX*1), BX
	TZCNTL  BX, BX
	LEAQ    (BX)(DX*8), BX           // lane*16 + bit
	MOVQ    table_optionOf(R8), SI
	MOVL    (SI)(BX*4), SI
	IMULQ   R10, SI
	ADDQ    table_masks(R8), SI
	JMP     pass

done:
	TESTL AX, AX
	SETEQ ret+16(FP)
	VZEROUPPER
	RET

// The number of bits in each of the nibbles 0 to 15.
DATA nibbleSizes<>+0(SB)/8, $0x0302020102010100
DATA nibbleSizes<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleSizes<>(SB), RODATA|NOPTR, $16

// The bytes 0 to 15.
DATA laneNumbers<>+0(SB)/8, $0x0706050403020100
DATA laneNumbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $16

#define SPLAT(word, x, y) \
	MOVL         $word, AX \
	VMOVD        AX, x     \
	VPBROADCASTW x, y

// func pickVector(state *uint16, bytes int) int
//
// The key of a lane is (size-2)<<12 + its number, and the least key wins. A lane
// with one option wraps round to 0xF000 or more.
TEXT ·pickVector(SB), NOSPLIT, $0-24
	MOVQ           state+0(FP), DI
	MOVQ           bytes+8(FP), CX
	VBROADCASTI128 nibbleSizes<>(SB), Y15
	SPLAT(0x0f0f, X14, Y14)
	SPLAT(0x1010, X13, Y13)
	SPLAT(16, X12, Y12)
	SPLAT(0xE000, X11, Y11)
	VPMOVZXBW      laneNumbers<>(SB), Y0
	VPADDW         Y0, Y11, Y11           // the keys, but for the sizes
	VPCMPEQW       Y10, Y10, Y10          // the least keys

loop:
	VMOVDQU    (DI), Y0
	VPSRLW     $4, Y0, Y1
	VPAND      Y14, Y0, Y0
	VPAND      Y14, Y1, Y1
	VPSHUFB    Y0, Y15, Y0
	VPSHUFB    Y1, Y15, Y1
	VPADDB     Y0, Y1, Y0
	VPMADDUBSW Y13, Y0, Y0  // size<<4
	VPSLLW     $8, Y0, Y0
	VPADDW     Y11, Y0, Y0
	VPMINUW    Y0, Y10, Y10
	VPADDW     Y12, Y11, Y11
	ADDQ       $32, DI
	SUBQ       $32, CX
	JNZ        loop

	VEXTRACTI128 $1, Y10, X0
	VPMINUW      X0, X10, X0
	VPHMINPOSUW  X0, X0
	VPEXTRW      $0, X0, BX
	MOVL         BX, AX
	ANDL         $0xFFF, AX
	MOVQ         $-1, CX
	CMPL         BX, $0xF000
	CMOVQCC      CX, AX
	MOVQ         AX, ret+16(FP)
	VZEROUPPER
	RET

// func stepVector(l *level, parents, children []board) (kept, born int)
TEXT ·stepVector(SB), NOSPLIT, $0-72
	MOVQ    l+0(FP), AX
	MOVQ    parents_base+8(FP), SI
	MOVQ    parents_len+16(FP), CX
	MOVQ    children_base+32(FP), DI
	MOVQ    level_word(AX), R8
	MOVQ    level_field(AX), R9
	MOVQ    level_masks(AX), R10
	VMOVDQU level_low(AX), Y14
	VMOVDQU level_high(AX), Y15
	MOVQ    SI, R11                  // where the next parent is kept
	SHLQ    $5, CX
	ADDQ    SI, CX

loop:
	VMOVDQU (SI), Y0
	MOVQ    (SI)(R8*8), DX
	MOVQ    DX, AX
	ANDQ    R9, AX              // the values left to try
	TZCNTQ  AX, BX
	SHLQ    $5, BX
	VPAND   (R10)(BX*1), Y0, Y1

	VMOVDQU Y1, (DI)
	VPSUBQ  Y14, Y1, Y2
	VPANDN  Y2, Y1, Y2
	LEAQ    32(DI), R12
	VPTEST  Y15, Y2
	CMOVQEQ R12, DI

	VMOVDQU Y0, (R11)
	BLSIQ   AX, BX
	XORQ    BX, DX
	MOVQ    DX, (R11)(R8*8)
	LEAQ    32(R11), R12
	CMPQ    AX, BX
	CMOVQNE R12, R11

	ADDQ $32, SI
	CMPQ SI, CX
	JB   loop

	SUBQ parents_base+8(FP), R11
	SHRQ $5, R11
	MOVQ R11, kept+56(FP)
	SUBQ children_base+32(FP), DI
	SHRQ $5, DI
	MOVQ DI, born+64(FP)
	VZEROUPPER
	RET
