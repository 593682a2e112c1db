/* The system clock, from the Discovery board's 8 MHz crystal. Both settings feed the PLL 1 MHz, and
 * give the random number generator 48 MHz. */
#include "board/board.h"
#include "board/registers.h"

#if BOARD_MHZ == 168
#define PLL_SETTING RCC_PLLCFGR_FROM_HSE(8U, 336U, 2U, 7U)
#define FLASH_SETTING (5U | FLASH_ACR_PRFTEN | FLASH_ACR_ICEN | FLASH_ACR_DCEN)
#define BUS_SETTING (RCC_CFGR_PPRE1_DIV4 | RCC_CFGR_PPRE2_DIV2)
#define APB1_HZ 42000000U
#elif BOARD_MHZ == 24 /* flash needs no wait state, so cycle counts do not depend on its caches */
#define PLL_SETTING RCC_PLLCFGR_FROM_HSE(8U, 192U, 8U, 4U)
#define FLASH_SETTING 0U
#define BUS_SETTING 0U
#define APB1_HZ 24000000U
#else
#error "BOARD_MHZ must be 24 or 168"
#endif
#define RESET_HZ 16000000U

static bool runs_on_pll(void)
{
    return (RCC_CFGR & RCC_CFGR_SWS) == RCC_CFGR_SWS_PLL;
}

bool clock_start(void)
{
    if (runs_on_pll()) { /* a boot loader started it, and it cannot be changed while in use */
        return (RCC_PLLCFGR & RCC_PLLCFGR_FIELDS) == PLL_SETTING;
    }
    RCC_CR |= RCC_CR_HSEON;
    if (!register_reaches(&RCC_CR, RCC_CR_HSERDY, RCC_CR_HSERDY)) {
        return false;
    }
    RCC_PLLCFGR = (RCC_PLLCFGR & ~RCC_PLLCFGR_FIELDS) | PLL_SETTING;
    RCC_CR |= RCC_CR_PLLON;
    FLASH_ACR = FLASH_SETTING;
    if (!register_reaches(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY) ||
        !register_reaches(&FLASH_ACR, FLASH_ACR_LATENCY, FLASH_SETTING & FLASH_ACR_LATENCY)) {
        return false;
    }
    RCC_CFGR = BUS_SETTING; /* slow the buses before the core speeds up */
    RCC_CFGR |= RCC_CFGR_SW_PLL;
    if (!register_reaches(&RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_SWS_PLL)) {
        RCC_CFGR = 0;
        return false;
    }
    return true;
}

/* The reverse order: the buses and the flash stay slow until the core is, and neither the PLL nor
 * the crystal can be stopped while it drives the core. */
bool clock_stop(void)
{
    RCC_CFGR &= ~RCC_CFGR_SW;
    if (!register_reaches(&RCC_CFGR, RCC_CFGR_SWS, 0)) {
        return false;
    }
    RCC_CFGR = 0;
    FLASH_ACR = 0;
    FLASH_ACR = FLASH_ACR_ICRST | FLASH_ACR_DCRST; /* the caches can be emptied only while off */
    FLASH_ACR = 0;
    RCC_CR &= ~RCC_CR_PLLON;
    if (!register_reaches(&RCC_CR, RCC_CR_PLLRDY, 0)) {
        return false;
    }
    RCC_PLLCFGR = RCC_PLLCFGR_AT_RESET;
    RCC_CR &= ~RCC_CR_HSEON;
    return register_reaches(&RCC_CR, RCC_CR_HSERDY, 0);
}

uint32_t clock_apb1_hz(void)
{
    return runs_on_pll() ? APB1_HZ : RESET_HZ;
}
